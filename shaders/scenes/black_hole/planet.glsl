// The planets, as planets.py packs them. An empty slot has no radius.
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
uniform float pace;  // the time in a tick

vec2 position_before(int slot, float ticks_ago) { return planets[slot].position - planets[slot].velocity * pace * ticks_ago; }
