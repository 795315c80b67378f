// Crumbs, soda, splashes and fireworks. A burst is a number of bits, and each bit is drawn by many particles.
layout(local_size_x = 256) in;
#include "scenes/feast/draught.glsl"
#include "lib/colour.glsl"
#include "lib/random.glsl"
#include "lib/splat.glsl"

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

struct Style {
    float bits;
    float fan;      // half the angle that they leave in
    float reach;
    float slowing;  // in ticks
    float pour;     // the ticks over which they leave
    float fall;
    float streak;   // the ticks of its path that a drop shows
    float bubbles;  // the share of bits that are bubbles
    float light;
};
const int CRUMBS = 0, SODA = 1, SPLASH = 2, FIREWORK = 3;

Style style_of(int kind) {
    if (kind == CRUMBS) return Style(36.0, PI, 0.42, 12.0, 6.0, 4e-5, 0.0, 0.0, 0.012);
    if (kind == SODA) return Style(520.0, 0.17, soda_flight.x, soda_flight.y, 18.0, 1e-5, 3.0, 0.4, 0.2);
    if (kind == SPLASH) return Style(150.0, PI, 0.55, 11.0, 8.0, 3e-5, 3.0, 0.45, 0.07);
    return Style(130.0, PI, 0.75, 22.0, 0.0, 1.4e-5, 45.0, 0.0, 0.18);
}

void main() {
    uint particle = gl_GlobalInvocationID.x;
    if (particle >= each) return;
    Burst burst = bursts[gl_GlobalInvocationID.y];
    Style style = style_of(int(burst.kind));
    uint luck = hash(particle, tick);
    uint bit = hash(uint(float(particle) / float(each) * style.bits), uint(burst.name));
    float aim = 2.0 * random(bit) - 1.0, slack = random(bit), size = pow(random(bit) + 1e-6, 3.0), turn = random(bit);
    bool is_bubble = random(bit) < style.bubbles;
    float along = golden(particle);  // which part of its bit this particle is

    float behind_head = is_bubble ? 0.0 : style.streak * along * along;
    float age = max(burst.age - min(elapsed, 2.0) * random(luck) - style.pour * turn - behind_head, 0.0);
    float flown = 1.0 - exp(-age / style.slowing);
    if (is_bubble) {  // it stays where the liquid left it
        flown = 0.05 + 0.8 * sqrt(slack);
        age = max(age + style.slowing * log(1.0 - flown), 0.0);
    }
    flown *= style.reach * (is_bubble ? 1.0 : mix(0.2, 1.0, sqrt(1.0 - slack * slack)));
    if (int(burst.kind) == SODA) aim = aim * abs(aim) + 0.25 * sin(9.0 * turn);  // dense in the middle, and wavering
    vec2 place = burst.place + flown * turned(burst.heading, heading(aim * style.fan));
    place.y += age * age * (is_bubble ? 1e-5 + 3e-5 * size : -style.fall);
    place = blown(place, 0.15 * age * age / (burst.lifetime * burst.lifetime));

    vec3 colour = to_light(burst.colour);
    float left = 1.0 - burst.age / burst.lifetime, light = style.light * left * left * min(age / 4.0, 1.0);
    if (int(burst.kind) == CRUMBS) {  // a small triangle, tumbling
        vec2 corner = vec2(along, random(luck));
        corner = (corner.x + corner.y > 1.0 ? 1.0 - corner : corner) - 0.33;
        place += turned(corner, heading(9.0 * aim + 0.2 * aim * age)) * (0.012 + 0.03 * size) * (0.4 + 0.6 * left);
        light *= 0.5 + 3.0 * size;
    } else if (is_bubble) {  // a ring, brightest to the top left
        float angle = TAU * along + 0.8 * sin(TAU * along) - 0.9;
        place += heading(angle) * (0.004 + 0.034 * size) * (0.3 + min(age / 30.0, 1.0));
        colour = mix(colour, vec3(1.0), 0.3);
        light *= 0.25 + 2.0 * size;
    } else {  // a streak, white at its head
        if (int(burst.kind) == FIREWORK && size > 0.45) colour = vec3(1.0, 0.5, 0.08);
        colour = mix(colour, vec3(1.0), 0.6 * exp(-8.0 * along));
        place += (0.004 + 0.008 * size) * (1.0 - along) * (random2(luck) - 0.5);
        light *= (1.0 - along) * (style.bubbles > 0.0 ? left * left : 1.0);
    }
    light /= 0.6 + 1.6 * colour.g;  // green is most of what the eye sees as brightness, and would flash
    splat(to_pixels(place), colour * light * weight, random(luck));
}
