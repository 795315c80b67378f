// The round's clock: a line that burns down from both ends. own: the share that is left, and its full reach.
#include "scenes/feast/sprite.glsl"
#include "lib/palette.glsl"

void main() {
    float beyond = abs(at.x) - own.x * own.y;
    float to_line = length(vec2(max(beyond, 0.0), at.y)), to_spark = length(vec2(beyond, at.y));
    vec3 light = 1.5 * palette_light(0.3 * at.x / own.y + cycle(20.0))
        * (inside(to_line - 0.09) + 0.2 * exp(-6.0 * to_line));
    light += vec3(4.0, 3.0, 1.6) * (inside(to_spark - 0.17) + 0.4 * exp(-7.0 * to_spark));
    painted = vec4(light * colour.a * (1.0 - at.y * at.y), 0.0);
}
