// Cuts display colours to the picture's bits. Black stays black, and no ramp shows bands.
#include "render/picture.glsl"
#include "lib/random.glsl"

vec4 dithered(vec3 display, ivec2 pixel) {
    float dither = fraction(hash(uint(pixel.x) | uint(pixel.y) << 16)) - 0.5;
    return vec4(display + dither * 0.98 / PICTURE_WHITE, 1.0);
}
