// Counts how many cells have each grey. Most have the same one, so a group sums its own first.
layout(local_size_x = 16, local_size_y = 16) in;
#include "scenes/automata/cells.glsl"

shared uint in_group[256];

void main() {
    uint grey = gl_LocalInvocationIndex;
    in_group[grey] = 0u;
    barrier();
    if (is_on_board(this_cell())) atomicAdd(in_group[grey_of(cells[index_of(this_cell())])], 1u);
    barrier();
    if (in_group[grey] != 0u) atomicAdd(greys[grey], in_group[grey]);
}
