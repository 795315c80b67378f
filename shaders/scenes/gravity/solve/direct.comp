// Adds the pull of a range of sources to every body. A work group shares each tile of sources.
layout(local_size_x = TILE) in;
#include "scenes/gravity/bodies.glsl"
#include "scenes/gravity/solve/plummer.glsl"

uniform uvec2 sources;  // the first, and one past the last
uniform uint source_count;  // over all the ranges

shared vec4 tile[TILE];

void main() {
    uint lane = gl_LocalInvocationID.x, first = (thread_index() - lane) * TARGETS + lane;
    vec3 position[TARGETS];
    vec4 sum[TARGETS];
    for (int t = 0; t < TARGETS; t++) {
        position[t] = places[min(first + t * TILE, body_count - 1u)].xyz;
        sum[t] = vec4(0.0);
    }
    for (uint start = sources.x; start < sources.y; start += TILE) {
        tile[lane] = start + lane < sources.y ? places[start + lane] : vec4(0.0);
        barrier();
        vec4 part[TARGETS];  // a sum of short sums rounds less than one long one
        for (int t = 0; t < TARGETS; t++) part[t] = vec4(0.0);
        for (uint batch = 0u; batch < min(TILE, sources.y - start); batch += BATCH) {
            for (uint i = 0u; i < BATCH; i++) {
                vec4 source = tile[batch + i];
                for (int t = 0; t < TARGETS; t++) part[t] += pull_of(source.xyz - position[t], source.w);
            }
        }
        for (int t = 0; t < TARGETS; t++) sum[t] += part[t];
        barrier();
    }
    for (int t = 0; t < TARGETS; t++) {
        uint slot = min(first + t * TILE, body_count - 1u);
        vec4 before = sources.x > 0u ? pulls[slot] : without_self(slot < source_count ? places[slot].w : 0.0);
        if (first + t * TILE < body_count) pulls[slot] = before + sum[t];
    }
}
