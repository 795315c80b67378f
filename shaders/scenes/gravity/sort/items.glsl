// A radix sort, six bits at a time. An item is a 36-bit key above the 28-bit slot that its body is in.
// One work group takes each block of items, and has a thread for each digit.
#include "lib/thread.glsl"

const uint DIGITS = 64u, BLOCK = 1024u;

restrict buffer Items { uvec2 items[]; };
restrict buffer Tallies { uint tallies[]; };  // a row for each digit: an entry for each block, then their total
uniform uint item_count;
uniform uint digit_place;  // 0 to 5

uint block_count() { return (item_count + BLOCK - 1u) / BLOCK; }

uint tally_index(uint digit, uint block) { return digit * (block_count() + 1u) + block; }

uint digit_of(uvec2 item) {
    return (digit_place == 0u ? item.x >> 28 | item.y << 4 : item.y >> 6u * digit_place - 4u) & 63u;
}
