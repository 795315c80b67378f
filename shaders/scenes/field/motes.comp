// Where there is no room for more bodies, the other particles are motes. Each trails after one body.
layout(local_size_x = 256) in;
#include "lib/frame.glsl"
#include "lib/maths.glsl"
#include "lib/random.glsl"
#include "lib/splat.glsl"
#include "scenes/field/particle.glsl"
#include "scenes/field/plane.glsl"

readonly buffer Bodies { Particle bodies[]; };
uniform uint body_count;
uniform float mote_light;

void main() {
    uint i = thread_index(), number = chunk.x + i, luck = number, body = number % body_count;
    if (!is_particle(i) || number < body_count) return;
    vec2 dice = random2(luck);
    vec2 place = bodies[body].position + 0.15 * spacing * sqrt(dice.x) * heading(TAU * (dice.y + cycle(9.0)));
    vec2 behind = wrapped(particles[i].position - place) * exp(-elapsed / (1.0 + 40.0 * (1.0 - dice.x)));
    vec2 position = particles[i].position = wrapped(place + behind * step(length(behind), 4.0 * spacing));
    vec3 colour = unpackUnorm4x8(bodies[body].colour).rgb;
    splat(to_pixels(position / HALF_HEIGHT), colour * colour * mote_light * presence_of(i), random(luck));
}
