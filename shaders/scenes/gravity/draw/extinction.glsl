// The dust in front of a place takes its light, and blue more than red.
#include "lib/canvas.glsl"

uniform sampler2D dust;  // optical depth, and that times how near the dust is

vec3 through_dust(vec3 place, float thickness) {
    vec2 column = textureLod(dust, place.xy / vec2(aspect, 1.0) * 0.5 + 0.5, 0.0).rg;
    float in_front = smoothstep(-2.5 * thickness, 0.8 * thickness, column.y / (column.x + 1e-4) - place.z);
    return exp(-column.x * in_front * vec3(0.7, 1.0, 1.35));
}
