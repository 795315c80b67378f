// A new board.
layout(local_size_x = 16, local_size_y = 8) in;
#include "scenes/automata/patches.glsl"

uniform uint luck;

void main() {
    ivec2 cell = this_cell();
    if (!is_on_board(cell)) return;
    uint state = FAMILY == MERGELIFE ? hash(uint(index_of(cell)), luck) >> 8 : 0u;
    for (uint i = 0u; i < (FAMILY == LIFE ? 16u : 1u); i++) state = with_patch(state, cell, hash(i, luck));
    cells[index_of(cell)] = state;
}
