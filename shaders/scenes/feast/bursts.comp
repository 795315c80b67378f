// Crumbs, soda, splashes and fireworks. Each burst is a number of bits, and each bit is drawn by many particles.
layout(local_size_x = 256) in;
#include "scenes/feast/draught.glsl"
#include "lib/colour.glsl"
#include "lib/random.glsl"
#include "lib/splat.glsl"

const float CRUMBS = 0.0, SODA = 1.0, SPLASH = 2.0, FIREWORK = 3.0;

struct Burst {
    vec2 place;
    vec2 heading;
    vec3 colour;
    float kind;
    float age;
    float lifetime;
    float name;
};
readonly buffer Bursts { Burst bursts[]; };
uniform uint each;
uniform float weight;
uniform vec2 soda_flight;  // its reach, and the ticks in which it slows

void main() {
    uint particle = gl_GlobalInvocationID.x;
    if (particle >= each) return;
    Burst burst = bursts[gl_GlobalInvocationID.y];
    bool is_soda = burst.kind == SODA, is_firework = burst.kind == FIREWORK, is_crumbs = burst.kind == CRUMBS;
    uint luck = hash(particle, tick);
    float share = float(particle) / float(each), along = golden(particle + 7u * tick);
    uint bit = hash(uint(share * (is_crumbs ? 36.0 : is_soda ? 160.0 : 110.0)), uint(burst.name));
    float aim = 2.0 * random(bit) - 1.0, vigour = random(bit), size = random(bit), delay = random(bit);

    // Half of a drink is a sheet of liquid, and the rest is bubbles.
    bool is_sheet = !is_crumbs && !is_firework && (particle & 1u) == 0u;
    if (is_sheet) {
        aim = sin(TAU * along);
        delay = share;
        vigour = 0.85 + 0.15 * cos(TAU * along) * sin(9.0 * share);
        if (!is_soda) { aim = 2.0 * along - 1.0; vigour = 0.6 + 0.2 * sin(9.0 * TAU * along + burst.name); }
    }
    float age = max(burst.age - (is_soda ? 16.0 * delay : is_firework ? 45.0 * along * along : 8.0 * delay), 0.0);
    float life = burst.age / burst.lifetime;

    float reach = is_soda ? soda_flight.x * mix(0.45, 1.0, vigour) * (1.0 - 0.45 * delay) : is_firework ? 0.75 * sqrt(1.0 - vigour * vigour) : (is_crumbs ? 0.36 : 0.6) * (0.2 + vigour);
    float flown = reach * (1.0 - exp(-age / (is_soda || is_firework ? soda_flight.y : 12.0)));
    vec2 place = burst.place + flown * turned(burst.heading, heading(aim * (is_soda ? 0.15 : PI)));
    place.y += age * age * (is_crumbs ? -4e-5 : is_firework ? -1.4e-5 : is_sheet ? -1e-5 : 2e-5 * size);
    place = blown(place, (is_firework ? 0.08 : 0.3) * age * age / (burst.lifetime * burst.lifetime) + (is_soda ? 4e-4 * age : 0.0));

    vec3 colour = to_light(burst.colour);
    float light = (1.0 - life) * (1.0 - life) * min(age / 6.0, 1.0);
    if (is_crumbs) {  // a small triangle, tumbling
        vec2 corner = vec2(along, random(luck));
        corner = (corner.x + corner.y > 1.0 ? 1.0 - corner : corner) - 0.33;
        place += turned(corner, heading(9.0 * aim + 0.2 * aim * age)) * (0.01 + 0.03 * size * size) * (1.0 - 0.6 * life);
        light *= 0.004 + 0.02 * size * size * size;
    } else if (is_firework) {  // a streak, white at its head
        colour = mix(size > 0.75 ? vec3(1.0, 0.5, 0.08) : colour, vec3(1.0), 0.5 * exp(-12.0 * along));
        place += 0.004 * (random2(luck) - 0.5);
        light *= 0.16 * (1.0 - along);
    } else if (is_sheet) {
        light *= is_soda ? 0.4 : 0.1;
    } else {  // a bubble, with a glint
        float turn = TAU * along + 0.8 * sin(TAU * along);
        place += heading(turn - 0.9) * (0.003 + 0.028 * size * size * size) * (0.4 + min(age / 30.0, 1.0));
        colour = mix(colour, vec3(1.0), 0.25);
        light *= 0.03 + 0.1 * size * size * size;
    }
    splat(to_pixels(place), colour * light * weight, random(luck));
}
