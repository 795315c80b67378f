// Each work group's part of the sums that a closed system keeps constant. The CPU adds the parts in double precision.
layout(local_size_x = 64) in;
#include "scenes/gravity/bodies.glsl"
#include "scenes/gravity/halo.glsl"

restrict writeonly buffer Parts { mat4 parts[]; };

shared mat4 sums[64];

void main() {
    mat4 sum = mat4(0.0);
    for (uint slot = thread_index(); slot < body_count; slot += gl_NumWorkGroups.x * 64u) {
        vec3 position = places[slot].xyz, velocity = motions[slot].velocity;
        vec4 halo = halo_pull(position);
        float mutual = 0.5 * pulls[slot].w;  // each pair is counted from both ends
        sum += places[slot].w * mat4(
            position, 1.0,
            velocity, 0.5 * dot(velocity, velocity),
            cross(position, velocity), mutual + halo.w,
            vec3(0.0), mutual + dot(position, halo.xyz));
    }
    uint lane = gl_LocalInvocationID.x;
    for (uint reach = 32u; reach > 0u; reach >>= 1) {
        if (lane >= reach && lane < 2u * reach) sums[lane] = sum;
        barrier();
        if (lane < reach) sum += sums[lane + reach];
    }
    if (lane == 0u) parts[gl_WorkGroupID.x] = sum;
}
