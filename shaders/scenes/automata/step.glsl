// One generation. The including file defines next_state() and has_changed().
layout(local_size_x = 16, local_size_y = 8) in;
#include "scenes/automata/cells.glsl"
#include "lib/random.glsl"

restrict buffer Next { uint next[]; };  // still holds the generation before `cells`
uniform uint luck;

uint next_state(ivec2 cell);
bool has_changed(ivec2 cell, uint before, uint after);

void main() {
    ivec2 cell = this_cell();
    if (!is_on_board(cell)) return;
    uint state = next_state(cell);
    // Comparing across two steps takes a blinker for frozen.
    if (has_changed(cell, next[index_of(cell)], state)) atomicAdd(changes, 1u);
    next[index_of(cell)] = state;
}
