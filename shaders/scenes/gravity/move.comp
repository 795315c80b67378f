// Half of a velocity Verlet step: a kick, then a drift.
layout(local_size_x = 256) in;
#include "scenes/gravity/bodies.glsl"
#include "scenes/gravity/halo.glsl"

uniform float kick, drift;  // their times
uniform int visitor_count;
uniform vec4 visitors[16];  // the players: position and mass
uniform float visitor_size;
uniform vec3 tether;  // the same for every body, so it moves the whole and changes nothing within

void main() {
    uint slot = thread_index();
    if (slot >= body_count) return;
    vec4 place = places[slot];
    Motion motion = motions[slot];
    vec3 acceleration = pulls[slot].xyz + halo_pull(place.xyz).xyz + tether;
    for (int i = 0; i < visitor_count; i++) {
        vec3 offset = visitors[i].xyz - place.xyz;
        float near = inversesqrt(dot(offset, offset) + visitor_size * visitor_size);
        acceleration += visitors[i].w * near * near * near * offset;
    }
    motion.velocity += kick * acceleration;
    motions[slot] = motion;
    if (drift != 0.0) places[slot] = vec4(place.xyz + drift * motion.velocity, place.w);
}
