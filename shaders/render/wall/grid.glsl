// What projectors are aligned by. It is not blended, and neighbours' colours turn white where their lines meet.
#include "lib/digits.glsl"

uniform float wall_aspect;
uniform int number;
uniform vec2 handle;  // the place in the picture that is being moved

const float CELLS = 10.0;  // along the shorter side
const vec3 TINTS[6] = vec3[](vec3(1.0, 0.3, 0.0), vec3(0.0, 0.7, 1.0), vec3(0.1, 0.9, 0.1), vec3(0.9, 0.1, 0.9),
                             vec3(0.9, 0.8, 0.0), vec3(0.15, 0.2, 1.0));

// Both are in pixels.
float line(float away, float width) { return clamp(0.5 * width + 0.5 - abs(away), 0.0, 1.0); }

vec3 grid_light(vec2 place, vec2 pixel_size) {
    vec2 shape = vec2(wall_aspect, 1.0), pixel = pixel_size * shape;
    vec2 cells = max(round(CELLS * shape / min(wall_aspect, 1.0) / 2.0), 1.0) * 2.0;  // whole, so they stay put
    vec2 to_line = (fract(place * cells + 0.5) - 0.5) / cells / pixel_size;
    float lines = 0.6 * max(line(to_line.x, 2.0), line(to_line.y, 2.0));
    // Every region's outline, so that a corner has a neighbour's mark to go to.
    for (int projector = 0; projector < PROJECTORS; projector++) {
        lines = max(lines, line(least(depths_in(regions[projector], place) / pixel_size.xyxy), 6.0));
    }
    vec2 size = (regions[0].zw - regions[0].xy) * shape;
    vec2 from_middle = (place - 0.5 * (regions[0].xy + regions[0].zw)) * shape;
    float side = min(size.x, size.y);
    lines = max(lines, line((length(from_middle) - 0.4 * side) / pixel.y, 3.0));
    vec2 in_number = (from_middle / side * vec2(1.0, -1.0) - vec2(0.0, 0.28)) / 0.18;
    lines = max(lines, number_cover(number, in_number, pixel.y / side / 0.18));
    float from_handle = length((place - handle) * shape) / side;
    float ring = max(line((from_handle - 0.08) * side / pixel.y, 5.0), 0.15 * step(from_handle, 0.08));
    return max(TINTS[number] * max(lines, 0.012), ring);
}
