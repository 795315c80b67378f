// The share of the mass in each of 64 shells, whose radii grow by one ratio.
layout(local_size_x = 64) in;
#include "lib/random.glsl"
#include "scenes/gravity/bodies.glsl"

restrict buffer Shells { uint shells[]; };
uniform vec3 centre;
uniform vec2 radii;  // of the first shell and the last, which also takes all beyond
uniform float per_mass;

shared uint sums[64];

void main() {
    uint lane = gl_LocalInvocationID.x;
    sums[lane] = 0u;
    barrier();
    for (uint slot = thread_index(); slot < body_count; slot += gl_NumWorkGroups.x * 64u) {
        float shell = ceil(63.0 * log(distance(places[slot].xyz, centre) / radii.x + 1e-9) / log(radii.y / radii.x));
        atomicAdd(sums[uint(clamp(shell, 0.0, 63.0))], uint(places[slot].w * per_mass + golden(slot)));
    }
    barrier();
    atomicAdd(shells[lane], sums[lane]);
}
