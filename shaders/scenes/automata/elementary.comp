// An elementary rule on a ring. The newest row is row 0, and the older ones move up.
#include "scenes/automata/step.glsl"
#include "scenes/automata/elementary.glsl"

uniform uint rule;

// What a cell would be without the flip that `heir` descends from. Beyond that flip's reach, it is what it is.
bool would_be_alive(uint cell, uint heir) {
    return is_alive(cell) != (vigour_of(cell) == vigour_of(heir) && (cell & ALTERED) != 0u);
}

uint next_state(ivec2 cell) {
    if (cell.y > 0) return cells[index_of(cell - ivec2(0, 1))];
    uint self = cells[cell.x];
    uint left = cells[wrapped(cell - ivec2(1, 0)).x], right = cells[wrapped(cell + ivec2(1, 0)).x];
    uint heir = max(self, max(left, right));  // the latest flip that can have reached this cell
    bool lives = is_born(rule, is_alive(left), is_alive(self), is_alive(right));
    bool would_live = is_born(rule, would_be_alive(left, heir), would_be_alive(self, heir),
        would_be_alive(right, heir));
    return aged(heir) & ~(ALIVE | ALTERED) | (lives ? ALIVE : 0u) | (lives != would_live ? ALTERED : 0u);
}

bool has_changed(ivec2 cell, uint before, uint after) { return false; }  // a ring is sown even when it is busy
