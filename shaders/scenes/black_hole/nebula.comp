// Faint clouds behind the stars, made once. They repeat without a seam.
#include "render/texel.glsl"
#include "lib/frame.glsl"
#include "lib/random.glsl"

layout(rgba8) writeonly uniform image2D nebula;

float noise(vec2 uv, uint cells, uint kind) {
    uvec2 low = uvec2(fract(uv) * float(cells)) % cells, high = (low + 1u) % cells;
    vec2 within = smoothstep(0.0, 1.0, fract(fract(uv) * float(cells)));
    uint salt = hash(kind + cells, seed);
    vec4 corners = vec4(fraction(hash(low.x, low.y + salt)), fraction(hash(high.x, low.y + salt)),
                        fraction(hash(low.x, high.y + salt)), fraction(hash(high.x, high.y + salt)));
    return mix(mix(corners.x, corners.y, within.x), mix(corners.z, corners.w, within.x), within.y);
}

float clouds(vec2 uv, uint kind) {
    float sum = 0.0;
    for (uint octave = 0u; octave < 6u; octave++) {
        sum += noise(uv + 0.37 * float(octave), 4u << octave, kind) * pow(0.6, float(octave));
    }
    return sum / 2.4;
}

void main() {
    vec2 uv = texel_centre(imageSize(nebula));
    uv += 0.12 * vec2(clouds(uv, 1000u), clouds(uv, 2000u));
    float blue = smoothstep(0.35, 0.85, clouds(uv, 3000u)), rose = smoothstep(0.45, 0.9, clouds(uv, 4000u));
    imageStore(nebula, this_texel(), vec4(blue * vec3(0.2, 0.5, 1.0) + rose * vec3(0.7, 0.15, 0.6), 1.0));
}
