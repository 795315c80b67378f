// Moves the finished fields into the textures that particles and the picture read.
#include "scenes/field/mesh.glsl"

readonly buffer Source { vec4 source[]; };
layout(rgba32f) writeonly uniform image2D repulsion;
layout(rgba32f) writeonly uniform image2D attraction;

void main() {
    vec4 field = source[this_index()] * vec4(1, -1, 1, -1);
    if (this_layer() == 0) imageStore(repulsion, this_cell(), field);
    else imageStore(attraction, this_cell(), field);
}
