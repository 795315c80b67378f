// As scatter.comp, for a software renderer, whose barriers are slow: one thread takes a whole block.
layout(local_size_x = 8) in;
#include "scenes/gravity/sort/items.glsl"

restrict writeonly buffer Sorted { uvec2 sorted[]; };

void main() {
    uint block = thread_index(), blocks = block_count(), end = min((block + 1u) * BLOCK, item_count), before = 0u;
    for (uint digit = 0u; digit < DIGITS; digit++) {
        if (block < blocks) tallies[tally_index(digit, block)] += before;
        before += tallies[tally_index(digit, blocks)];
    }
    for (uint i = block * BLOCK; i < end; i++) {
        uvec2 item = items[i];
        sorted[tallies[tally_index(digit_of(item), block)]++] = item;
    }
}
