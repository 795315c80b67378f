// Lays words or a logo over the finished picture.
#include "render/texel.glsl"
#include "render/picture.glsl"

uniform sampler2D stamp;  // premultiplied
uniform ivec2 corner, size;
uniform float opacity, level;

void main() {
    ivec2 pixel = corner + this_texel();
    if (is_outside(size) || any(greaterThanEqual(uvec2(pixel), uvec2(imageSize(picture))))) return;
    bool is_stretched = textureSize(stamp, 0) != size;
    vec4 over = opacity * (is_stretched ? textureLod(stamp, texel_centre(size), 0.0) : texelFetch(stamp, this_texel(), 0));
    imageStore(picture, pixel, vec4(imageLoad(picture, pixel).rgb * (1.0 - over.a) + over.rgb * level, 1.0));
}
