// An elementary rule on a ring. The newest row is row 0, and the older ones move up.
#include "scenes/automata/step.glsl"
#include "scenes/automata/elementary.glsl"

uniform uint rule;

uint next_state(ivec2 cell) {
    if (cell.y > 0) return cells[index_of(cell - ivec2(0, 1))];
    uint left = cells[wrapped(cell - ivec2(1, 0)).x], self = cells[cell.x], right = cells[wrapped(cell + ivec2(1, 0)).x];
    // Colour spreads from a flip as fast as its effect can, through dead cells too.
    uint heir = aged(max(self, max(left, right)));
    return is_born(rule, is_alive(left), is_alive(self), is_alive(right)) ? heir | ALIVE : heir & ~ALIVE;
}

bool has_changed(ivec2 cell, uint before, uint after) { return cell.y == 0 && is_alive(before) != is_alive(after); }
