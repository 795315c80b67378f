// A Life-like rule on a torus. A newborn takes the colour of one parent, most likely the youngest.
#include "scenes/automata/step.glsl"

uniform uvec2 rule;  // bit n: born with n neighbours; survives with n

const uint HUE_DRIFT = 30000u;  // a wild lineage creeps along the palette

uint next_state(ivec2 cell) {
    uint neighbours = 0u, parent = 0u, best_claim = 0u, draw = hash(uint(index_of(cell)), luck);
    for (int i = 0; i < 9; i++) {
        if (i == 4) continue;
        uint other = cells[index_of(wrapped(cell + ivec2(i % 3 - 1, i / 3 - 1)))];
        uint claim = is_alive(other) ? 1u + (draw >> 3 * i & 7u) + vigour_of(other) / 2u : 0u;
        neighbours += uint(is_alive(other));
        if (claim > best_claim) { best_claim = claim; parent = other; }
    }
    uint self = cells[index_of(cell)];
    if (is_alive(self)) return (rule.y >> neighbours & 1u) != 0u ? aged(self) : self & ~ALIVE;
    if ((rule.x >> neighbours & 1u) == 0u) return self;
    return (parent & SOWN) != 0u ? refreshed(parent) : refreshed(ALIVE | (parent + HUE_DRIFT) & 0xffffffu);
}

bool has_changed(ivec2 cell, uint before, uint after) { return is_alive(before) != is_alive(after); }
