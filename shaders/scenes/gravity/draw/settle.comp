// Empties the columns into a texture.
#include "render/texel.glsl"
#include "scenes/gravity/draw/columns.glsl"

layout(rgba16f) writeonly uniform image2D result;

void main() {
    if (is_outside(map_size)) return;
    imageStore(result, this_texel(), clamp(vec4(columns[column_at(this_texel())]) / PER_UNIT, -6e4, 6e4));
    columns[column_at(this_texel())] = ivec4(0);
}
