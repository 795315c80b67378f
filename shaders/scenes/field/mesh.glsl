// A pass with one thread for each cell of the mesh, which has a layer for each field.
layout(local_size_x = 64) in;

uniform ivec2 mesh;  // powers of two, 64 at least

ivec2 this_cell() { return ivec2(gl_GlobalInvocationID.xy); }
int this_layer() { return int(gl_GlobalInvocationID.z); }
int this_index() { return (this_layer() * mesh.y + this_cell().y) * mesh.x + this_cell().x; }

// Cells in the upper half stand for negative offsets and frequencies.
vec2 signed_cell() { return vec2(((this_cell() + mesh / 2) & (mesh - 1)) - mesh / 2); }
