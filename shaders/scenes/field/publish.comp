// Moves the finished fields into the textures that particles and the picture read.
#define CELL vec4
#include "scenes/field/mesh.glsl"
#include "scenes/field/source.glsl"

layout(rgba32f) writeonly uniform image2D repulsion;
layout(rgba32f) writeonly uniform image2D attraction;

void main() {
    vec4 field = source_at(this_index()) * vec4(1, -1, 1, -1);
    if (this_layer() == 0) imageStore(repulsion, this_cell(), field);
    else imageStore(attraction, this_cell(), field);
}
