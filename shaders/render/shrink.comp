// A small copy of the picture, as four bytes a pixel.
#include "render/texel.glsl"

uniform sampler2D picture;
uniform ivec2 size;
uniform int taps;  // along a pixel's side, each of which blends four texels
buffer Pixels { uint pixels[]; };

void main() {
    if (is_outside(size)) return;
    vec3 light = vec3(0.0);
    for (int tap = 0; tap < taps * taps; tap++) {
        vec2 within = (vec2(tap % taps, tap / taps) + 0.5) / float(taps);
        vec3 colour = textureLod(picture, (vec2(this_texel()) + within) / vec2(size), 0.0).rgb;
        light += colour * colour;
    }
    pixels[this_texel().y * size.x + this_texel().x] = packUnorm4x8(vec4(sqrt(light) / float(taps), 1.0));
}
