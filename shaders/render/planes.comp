// The picture as a film's planes: BT.709 in the video range. A thread makes one sample of colour, and the
// luma of its two columns and ROWS rows.
#include "render/texel.glsl"

uniform sampler2D picture;
layout(PLANE_FORMAT) writeonly uniform uimage2D luma;
layout(PLANE_FORMAT) writeonly uniform uimage2D blue;
layout(PLANE_FORMAT) writeonly uniform uimage2D red;

const vec3 LUMA = vec3(0.2126, 0.7152, 0.0722);

uvec4 coded(float zero, float range, float value) { return uvec4((zero + range * value) * float(1 << BITS - 8) + 0.5); }

void main() {
    ivec2 first = this_texel() * ivec2(2, ROWS);
    if (any(greaterThanEqual(first, textureSize(picture, 0)))) return;
    vec3 mean = vec3(0.0);
    for (int row = 0; row < ROWS; row++) {
        ivec2 pixel = first + ivec2(0, row);
        vec3 left = texelFetch(picture, pixel, 0).rgb, right = texelFetch(picture, pixel + ivec2(1, 0), 0).rgb;
        imageStore(luma, pixel, coded(16.0, 219.0, dot(LUMA, left)));
        imageStore(luma, pixel + ivec2(1, 0), coded(16.0, 219.0, dot(LUMA, right)));
        // Players take a sample of colour to lie on the left column.
        vec3 before = texelFetch(picture, ivec2(max(pixel.x - 1, 0), pixel.y), 0).rgb;
        mean += (before + 2.0 * left + right) / float(4 * ROWS);
    }
    vec2 colour = 0.5 * (mean.br - dot(LUMA, mean)) / (1.0 - LUMA.br);
    imageStore(blue, this_texel(), coded(128.0, 224.0, colour.x));
    imageStore(red, this_texel(), coded(128.0, 224.0, colour.y));
}
