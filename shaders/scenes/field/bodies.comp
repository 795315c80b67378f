// Draws particles as bubbles or petals. A patch of threads slides over each body.
layout(local_size_x = 64) in;
#include "lib/colour.glsl"
#include "lib/splat.glsl"
#include "scenes/field/manners.glsl"
#include "scenes/field/shown.glsl"
#include "scenes/field/wake.glsl"

uniform float body_pixels;  // the radius
uniform ivec2 patch_bits;   // its width and height are 2 to these powers

const float PIXEL_LIGHT = 12.0;  // as in picture.py

// `at` is within the unit circle, with x forward.
vec3 bubble(vec2 at, vec3 light, float thrill) {
    float squared = dot(at, at), inside = clamp((1.0 - sqrt(squared)) * body_pixels, 0.0, 1.0);
    float rim = 0.03 * squared * squared * squared * squared / (max(1.0 - squared, 0.0) + 0.02);
    float core = 1.0 / (1.0 + 200.0 * squared);
    core *= core;
    return inside * (light * (rim * (1.0 - 0.8 * thrill) + 3.0 * core * (1.0 + 4.0 * thrill))
        + core * core * (0.3 + 8.0 * thrill));
}

vec3 petal(vec2 at, vec3 light, float thrill, float voice, float poise, float pulse) {
    // It is round behind and pointed in front, and opens in company.
    float along = clamp(at.x * 0.5 + 0.5, 0.0, 1.0);
    float width = (0.8 + 0.55 * poise) * sqrt(along) * (1.0 - along) + 1e-4, across = abs(at.y) / width;
    float inside = clamp((width - abs(at.y)) * body_pixels * 0.8, 0.0, 1.0) * step(abs(at.x), 1.0);
    float depth = max(width - abs(at.y), 0.0) * body_pixels, line = max(body_pixels / 30.0, 0.8);
    float rim = line * line / (line * line + 0.5 * depth * depth);  // like a bubble, it is brightest at its edge
    float veins = pow(0.5 + 0.499 * cos(2.5 * TAU * across * min(body_pixels / 25.0, 1.0)), 3.0);
    float ripple = voice * pow(0.5 + 0.499 * cos(TAU * (1.5 * along - pulse)), 6.0);
    vec2 heart = at + vec2(0.45, 0.0);
    float glow = 1.0 / (1.0 + 130.0 * dot(heart, heart));
    // Its glass is a deeper shade than its rim, as if the light had passed through it twice.
    vec3 deep = light * light * light / (peak(light) * peak(light) + 1e-6);
    vec3 shade = deep * (0.5 * veins * along * along + 0.5 * ripple + 0.2 * across * across + 0.02 + 0.5 * glow);
    shade += light * (rim * (0.4 + along) + 2.5 * glow * glow);
    shade += peak(light) * (glow * glow * glow * (0.5 + 4.0 * voice) + 0.4 * thrill * rim);
    return inside * shade * (1.0 + 1.5 * thrill + 0.6 * voice);
}

void main() {
    uint i = thread_index() >> patch_bits.x + patch_bits.y;
    if (!is_particle(i)) return;
    Particle p = particles[i];
    bool is_petal = field_body == FIELD_BODY_PETAL;
    vec2 forward = direction_of(p.bearing), centre = to_pixels(shown_position(p) / HALF_HEIGHT);
    vec3 light = unpackUnorm4x8(p.colour).rgb;
    light *= light;
    float pulse = cycle(1.1) + golden(i), amount = PIXEL_LIGHT * presence_of(i);
    float radius = body_pixels;
#if AIRY
    // In a wake a bubble flares. A petal is bright with its news already, and swells and opens instead.
    vec4 wake = wake_at(shown_position(p));
    light = flared(light, wake, is_petal ? 0.0 : field_flare);
    if (is_petal) radius *= 1.0 + min(0.12 * field_flare, 1.0) * wake.a;
    p.poise = max(p.poise, min(2.0 * wake.a, 1.0));
#endif
    vec2 reach = radius * (is_petal ? sqrt(0.72 * forward * forward + 0.3) : vec2(1.0));
    ivec2 low = ivec2(floor(centre - reach)), high = ivec2(floor(centre + reach));
    ivec2 sides = ivec2(1) << patch_bits;
    low += ivec2(thread_index(), thread_index() >> patch_bits.x) & sides - 1;
    for (int y = low.y; y <= high.y; y += sides.y) {
        for (int x = low.x; x <= high.x; x += sides.x) {
            vec2 pixel = vec2(x, y) + 0.5, at = turned(pixel - centre, forward * vec2(1.0, -1.0)) / radius;
            vec3 shade = is_petal ? petal(at, light, p.thrill, p.voice, p.poise, pulse) : bubble(at, light, p.thrill);
            splat(mod(pixel, vec2(canvas_size)), amount * shade, 0.5);
        }
    }
}
