// Splats the given lights, or with `is_taking`, reads the canvas's first row back.
layout(local_size_x = 64) in;
#include "lib/splat.glsl"

buffer Lights { vec4 lights[]; };  // red, green, blue, column
uniform bool is_taking;

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i >= uint(lights.length())) return;
    if (is_taking) lights[i].rgb = take_counts(cell_of(uvec2(i, 0u)));
    else splat(vec2(lights[i].w, 0.5), lights[i].rgb, 0.5);
}
