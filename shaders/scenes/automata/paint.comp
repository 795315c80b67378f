// The cells in their haze.
layout(local_size_x = 16, local_size_y = 8) in;
#include "scenes/automata/shapes.glsl"
#include "lib/paint.glsl"

uniform sampler2D haze;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    vec2 uv = (vec2(pixel) + 0.5) / vec2(canvas_size);
    paint(pixel, cell_light(uv, canvas_size.y) + 0.2 * automata_haze * textureLod(haze, uv, 0.0).rgb, 0.0);
}
