// The memory limit: read and write every particle, and nothing else.
layout(local_size_x = 256) in;
#include "lib/thread.glsl"

restrict buffer Particles { vec4 particles[]; };
uniform uint chunk_count;
uniform float nothing;

void main() {
    if (thread_index() < chunk_count) particles[thread_index()] += nothing;
}
