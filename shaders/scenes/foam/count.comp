// Replaces each point by its escape count.
layout(local_size_x = 64) in;
#include "scenes/foam/orbit.glsl"
#include "lib/thread.glsl"

buffer Points { vec2 points[]; };
uniform uint point_count;

void main() {
    if (thread_index() < point_count) points[thread_index()] = vec2(orbit_of(points[thread_index()]).steps, 0.0);
}
