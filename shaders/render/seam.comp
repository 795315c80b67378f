// A loop's dissolve. It passes over the picture in soft patches, so that little of it is ever a double exposure.
#include "render/texel.glsl"
#include "render/picture.glsl"
#include "lib/random.glsl"

uniform sampler2D ending;
uniform sampler2D lead_in;
uniform float progress;  // up to 1, where only the lead-in is left

const float SHARE = 0.4;  // of the dissolve's time, that one place takes
const float GAMMA = 2.2;  // a plain power, since the way back must be exact

// When a place takes its turn, from 0 to 1.
float turn_of(vec2 place) {
    place += 0.35 * sin(2.3 * place.yx + vec2(1.0, 4.0));
    return 0.5 + 0.25 * (sin(3.1 * place.x + 1.3 * place.y) + sin(3.7 * place.y - 1.1 * place.x + 2.0));
}

void main() {
    ivec2 size = imageSize(picture), pixel = this_texel();
    if (is_outside(size)) return;
    float start = (1.0 - SHARE) * turn_of(vec2(2 * pixel - size) / float(min(size.x, size.y)));
    float amount = smoothstep(start, start + SHARE, progress);
    vec3 old = texelFetch(ending, pixel, 0).rgb, new = texelFetch(lead_in, pixel, 0).rgb;
    vec3 display = pow(mix(pow(old, vec3(GAMMA)), pow(new, vec3(GAMMA)), amount), vec3(1.0 / GAMMA));
    float dither = fraction(hash(uint(pixel.x) | uint(pixel.y) << 16)) - 0.5;
    imageStore(picture, pixel, vec4(display + 0.9 * dither / PICTURE_WHITE, 1.0));
}
