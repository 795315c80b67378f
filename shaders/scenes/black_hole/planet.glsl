// The planets, as planets.py packs them. An empty slot has no radius.
#include "scenes/black_hole/orbit.glsl"

struct Planet {
    vec2 position;
    vec2 velocity;
    vec3 colour;  // a display colour
    float radius;
    float mass;
    float molten;  // from 0 to 1
    float age;     // in ticks
    float number;  // its own, for ever
};

restrict readonly buffer Planets { Planet planets[]; };
uniform int slots_used;

// A planet's position and velocity up to a frame ago.
vec4 motion_before(int slot, float ticks_ago) {
    vec4 motion = vec4(planets[slot].position, planets[slot].velocity);
    return length(motion.xy) > black_hole_size ? orbited(motion, -ticks_ago * pace, vec2(0.0)) : motion;
}

vec2 position_before(int slot, float ticks_ago) { return motion_before(slot, ticks_ago).xy; }
