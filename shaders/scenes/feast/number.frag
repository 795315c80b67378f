// A score, or the last seconds, with a dark edge. own.x is the number.
#include "scenes/feast/sprite.glsl"
#include "lib/digits.glsl"

void main() {
    float shadow = number_cover(int(own.x), at / 2.0, 1.0), cover = number_cover(int(own.x), at / 2.0, pixel / 2.0);
    if (shadow + cover == 0.0) discard;
    painted = over(vec4(0.0, 0.0, 0.0, min(8.0 * shadow, 1.0)), 2.0 * to_light(colour.rgb) + 0.5, cover) * colour.a;
}
