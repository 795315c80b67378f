// The field as a picture: its size, its direction and the contours of its potential.
#include "render/texel.glsl"
#include "lib/colour.glsl"
#include "lib/frame.glsl"
#include "lib/paint.glsl"
#include "scenes/field/fields.glsl"

uniform sampler2D tint;
uniform vec2 radii;
uniform float softening;
uniform float cover;

vec4 sampled(sampler2D grid, vec2 uv) {
#if !ON_CPU
    return cubic(grid, uv);
#else
    return textureLod(grid, uv, 0.0);
#endif
}

// Lines at even ratios of the potential, whose slope is the field itself. Where they crowd, they blend.
float contours(float potential, float slope, float closeness) {
    float pixel = world.y / float(canvas_size.y) / spacing, level = max(potential, 0.0) + 0.15;
    float per_pixel = closeness * slope / level * pixel + 1e-6;
    float away = abs(fract(closeness * log(level) + cycle(6.0)) - 0.5) / per_pixel;
    float width = max(float(canvas_size.y) / 1080.0, 0.75);
    float line = exp(-away * away / (width * width)) * float(canvas_size.y) / 1080.0 / width;
    return mix(line, 0.3, smoothstep(0.2, 0.5, per_pixel * width)) * smoothstep(0.0, 0.3, slope / level * radii.x);
}

void main() {
    vec2 uv = texel_centre(canvas_size);
    vec4 field = sampled(repulsion, uv);
    vec4 tinted = sampled(tint, uv);
    vec3 colour = tinted.rgb;
    float slope = length(field.xy), size = slope / sqrt(slope * slope + 4.0 * radii.x * radii.x) * 2.0;
    float sum = max(field.z, 0.0) / (4.0 * radii.x);  // about 1 where particles are spread evenly
    sum /= 1.0 + 0.15 * sum;

#if SOCIAL
    vec4 interest = sampled(attraction, uv), both = field + interest;
#else
    vec4 both = field;
#endif
    float line = contours(both.w, length(both.xy), field_contours) * smoothstep(0.0, 0.25, both.w)
        * (0.15 + sum / (0.5 + 0.6 * sum));
#if SOCIAL && AIRY
    // A wake is no ring's heart. Its attraction shows as ripples, which join the petals along it.
    float fresh = min(4.0 * tinted.a, 1.0);
    line += 2.5 * fresh * contours(both.w, length(both.xy), 3.0 * field_contours) * smoothstep(0.0, 0.25, both.w);
    interest *= 1.0 - 0.8 * fresh;
#endif
    vec3 light = colour * (field_show_size * size * size + field_show_sum * sum * sum + field_show_contours * line);
    light += field_show_direction * (size * size + 3.0 * field_show_contours * line * size) * palette_round(field.xy);
#if SOCIAL
    // The vector sum vanishes in the very middle of a ring, and the glow gathers there.
    float warmth = clamp(interest.z * softening / 4.0, 0.0, 1.5), aside = length(interest.xy) / max(interest.z, 1e-3);
    float heart = warmth * warmth * warmth / (1.0 + 60.0 * aside * aside * aside);
    light += field_show_attraction
        * (0.12 * warmth * warmth * colour + heart * mix(colour, peak(colour) * vec3(2.0, 1.4, 0.7), 0.6));
#endif
    paint(this_texel(), light, cover);
}
