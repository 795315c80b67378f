// Replaces each position with the field there.
layout(local_size_x = 64) in;
#include "lib/thread.glsl"
#include "scenes/field/fields.glsl"

buffer Probes { vec4 probes[]; };

void main() {
    uint i = thread_index();
    if (i < uint(probes.length())) probes[i] = repulsion_at(probes[i].xy);
}
