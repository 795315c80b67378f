// Empties the columns into the texture that starlight is dimmed by.
#include "render/texel.glsl"
#include "scenes/gravity/draw/columns.glsl"

layout(rg16f) writeonly uniform image2D settled;

void main() {
    if (is_outside(dust_size)) return;
    int at = column_at(this_texel());
    vec2 column = vec2(columns[at], columns[at + 1]) / PER_DEPTH;
    columns[at] = columns[at + 1] = 0;
    // Thick dust is patchy, and never hides everything.
    imageStore(settled, this_texel(), vec4(column / (1.0 + 0.3 * column.x), 0.0, 0.0));
}
