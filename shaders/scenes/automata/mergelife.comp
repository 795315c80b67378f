// MergeLife: the sum of the neighbours' greys picks a key colour, and the cell moves toward it.
#include "scenes/automata/step.glsl"

uniform uvec4 rule[8];  // limit, key colour, pull and divisor, by rising limit

uint next_state(ivec2 cell) {
    uint sum = 0u, self = cells[index_of(cell)];
    for (int i = 0; i < 9; i++) {
        ivec2 other = cell + ivec2(i % 3 - 1, i / 3 - 1);
        if (i != 4) sum += is_on_board(other) ? grey_of(cells[index_of(wrapped(other))]) : commonest_grey;
    }
    uvec4 group = uvec4(0u, 0u, 0u, 1u);  // with no limit above the sum, the cell stays
    for (int i = 7; i >= 0; i--) group = sum < rule[i].x ? rule[i] : group;
    uvec3 key = (uvec3(group.y, group.y >> 1, group.y >> 2) & 1u) * 255u;
    return cell_of_bytes((bytes_of(self) * (group.w - group.z) + key * group.z) / group.w);
}

bool has_changed(ivec2 cell, uint before, uint after) { return abs(int(grey_of(before)) - int(grey_of(after))) > 8; }
