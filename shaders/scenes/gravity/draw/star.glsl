// One star as a telescope shows it. LANES threads share its pixels.
#include "lib/colour.glsl"
#include "lib/gradient.glsl"
#include "lib/maths.glsl"
#include "lib/splat.glsl"
#include "lib/thread.glsl"

const float SPIKES_FROM = 60.0;
const vec2 SPIKE = vec2(0.94, 0.342);

// From cool to hot.
vec3 star_tint(float heat) {
    vec3 cool = vec3(1.0, 0.62, 0.38), hot = vec3(0.55, 0.7, 1.0);
    return to_light(gradient(cool, vec3(1.0, 0.88, 0.7), vec3(0.9, 0.93, 1.0), hot, heat));
}

// A flux of 1 is a density of 1 in one pixel at 1080p. The image is a Moffat profile, with four spikes if bright.
// `full_light` would fill the screen evenly with a density of 1.
void draw_star(vec2 place, vec3 colour, float flux, float full_light, float dither) {
    vec2 centre = to_pixels(place);
    float fineness = float(canvas_size.y) / 1080.0;
    float large = clamp(fineness, 1.0, ON_CPU == 1 ? 3.0 : 16.0);  // llvmpipe cuts longer loops short
    vec3 light = colour * flux * full_light / (1080.0 * 1080.0 * aspect);
    float width = max((0.9 + 0.25 * pow(flux, 0.25)) * fineness, 0.7);
    int reach = min(int(width * pow(flux * 2.0, 0.2)), int(40.0 * large));
    int lane = int(thread_index() % LANES);
    if (reach < 2) {
        if (lane == 0) splat_smoothly(centre, light, dither);
        return;
    }
    for (int i = lane; i < (2 * reach + 1) * (2 * reach + 1); i += LANES) {
        vec2 pixel = floor(centre) + 0.5 + vec2(i % (2 * reach + 1) - reach, i / (2 * reach + 1) - reach);
        float squared = dot(pixel - centre, pixel - centre);
        float edge = max(1.0 - squared / float((reach + 1) * (reach + 1)), 0.0);
        splat(pixel, min(light * edge * 1.5 / (PI * width * width) * pow(1.0 + squared / (width * width), -2.5), 1e6),
            dither);
    }
    int spike = flux > SPIKES_FROM ? min(int(2.5 * pow(flux, 0.35) * fineness), int(300.0 * large)) : 0;
    for (int i = 4 + lane; i < 4 * spike; i += LANES) {
        vec2 direction = ((i & 1) == 0 ? SPIKE : quarter_turn(SPIKE)) * ((i & 2) == 0 ? 1.0 : -1.0);
        float left = 1.0 - float(i >> 2) / float(spike);
        splat_smoothly(centre + direction * float(i >> 2), min(light * 0.1 * left * left * left / float(spike), 1e6),
            dither);
    }
}
