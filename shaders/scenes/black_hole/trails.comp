// Draws each trail as a few strands that twist about the planet's path, and close up as they fade.
layout(local_size_x = 64) in;
#include "lib/colour.glsl"
#include "lib/frame.glsl"
#include "lib/random.glsl"
#include "lib/splat.glsl"
#include "scenes/black_hole/planet.glsl"
#include "scenes/black_hole/trails.glsl"
#include "scenes/black_hole/view.glsl"

uniform uint samples;       // for each planet
uniform float trail_light;  // of a whole trail, in particles of dust
uniform float dust_light;

const uint STRANDS = 7u;

void main() {
    int slot = int(gl_GlobalInvocationID.y);
    uint i = gl_GlobalInvocationID.x;
    Planet planet = planets[slot];
    float along = (float(i) + 0.5) / float(samples), ago = lag + along * black_hole_trails * 60.0;
    if (planet.radius == 0.0 || ago >= planet.age - 1.0) return;

    uint when = tick + uint(ticks) - uint(ago);
    vec2 newer = trails[trail_index(slot, when)], older = trails[trail_index(slot, when - 1u)];
    vec2 position = mix(newer, older, fract(ago));
    vec3 seen = to_view(vec3(position, 0.0));
    vec2 place = direct_image(seen).place;
    if (is_eclipsed(seen, place)) return;

    vec2 ahead = position + 0.01 * direction_of(newer - older);
    vec2 forward = direction_of(direct_image(to_view(vec3(ahead, 0.0))).place - place);
    float left = 1.0 - along;
    float strand = (float(i % STRANDS) + (0.2 + along) * golden(i + tick * 5u)) / float(STRANDS);
    float across = sin(TAU * (strand + cycle(6.0) - ago / 360.0));
    place += quarter_turn(forward) * across * planet.radius * 0.9 * left * (1.0 - ago / planet.age);
    float light = trail_light * dust_light / float(samples) * left * left * (1.0 - ago / planet.age) * planet.radius
        * length(newer - older) / pace * black_hole_trails;
    splat_smoothly(to_pixels(place), to_light(planet.colour) * min(light, 1e6), golden(i * 3u + tick));
}
