// What lies behind everything: stars whose light bends round the hole, the black disc, and its halos.
#include "lib/colour.glsl"
#include "lib/frame.glsl"
#include "lib/random.glsl"
#include "scenes/black_hole/view.glsl"

uniform sampler2D opacities;  // a texel for each star
uniform sampler2D nebula;

const float SKY = 5.0;  // it repeats after this far
const vec3 GOLD = vec3(205.0, 155.0, 137.0) / 255.0;

// `stretch` is how much the lens enlarges the sky here, along `outward` and across it.
vec3 starlight(vec2 uv, vec2 outward, vec2 stretch) {
    float cells = float(textureSize(opacities, 0).x);
    ivec2 cell = ivec2(fract(uv) * cells) & (int(cells) - 1);
    uint luck = hash(uint(cell.x | cell.y << 8) ^ seed << 16);
    vec4 dice = unpackUnorm4x8(luck);
    vec2 offset = (fract(uv * cells) - 0.25 - 0.5 * dice.xy) * SKY / cells;
    float rank = dice.z * dice.z * dice.z, pixel = 2.0 / float(canvas_size.y);
    rank *= rank;

    // A star is never drawn finer than a pixel, or it would flicker as it drifts.
    float size = 0.0009 + 0.0011 * rank * rank;
    vec2 blurred = size * size + 0.4 * pixel * pixel / (stretch * stretch);
    vec2 along = turned(offset, outward * vec2(1.0, -1.0));
    float squared = dot(along * along, 1.0 / blurred);
    float edge = max(1.0 - dot(offset, offset) * 16.0 * cells * cells / (SKY * SKY), 0.0);
    float light = edge * size * size * inversesqrt(blurred.x * blurred.y) / (1.0 + squared * (0.5 + 0.4 * squared));
    vec3 pale = mix(vec3(0.45, 0.65, 1.0), vec3(1.0, 0.7, 0.5), dice.w);
    float opacity = texelFetch(opacities, cell, 0).r;
    return pale * light * (0.05 * dice.z * dice.z + 0.3 * rank + 5.0 * rank * rank * rank * rank)
        * (0.15 + 0.85 * opacity);
}

vec3 sky_light(vec2 place) {
    float r = length(place) + 1e-6, pixel = 2.0 / float(canvas_size.y);
    float bend = 2.5 * horizon / (r * r), beyond = max(r / black_hole_size - 1.0, 0.0);
    vec2 uv = place * (1.0 - bend) / SKY + vec2(cycle(420.0), cycle(1900.0));
    vec3 cloud = textureLod(nebula, uv, 0.0).rgb;
    vec3 light = black_hole_stars * starlight(uv, place / r, 1.0 / vec2(1.0 + bend, abs(1.0 - bend) + 0.01));
    light = (light + black_hole_nebula * 0.025 * cloud * cloud) * min(beyond, 1.0);

    float thin = 1.0 / (1.0 + beyond * black_hole_size / max(0.004, pixel)), wide = 1.0 / (1.0 + 1.2 * beyond);
    thin *= thin;
    wide *= wide;
    vec3 ring = 2.0 * thin * mix(vec3(1.0, 0.55, 0.15), vec3(1.0), thin);
    light += black_hole_halo * (to_light(GOLD) * 0.3 * wide * wide + ring);
    return light * clamp((r - black_hole_size) / pixel + 0.5, 0.0, 1.0);
}
