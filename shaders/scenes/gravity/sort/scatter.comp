// Moves each item to its place by one digit. Equal digits keep their order, so the result is always the same.
layout(local_size_x = 64) in;
#include "scenes/gravity/sort/items.glsl"

restrict writeonly buffer Sorted { uvec2 sorted[]; };

shared uint next_place[DIGITS];
shared uint holders[2u * DIGITS];  // for each digit, a bit for each thread that holds it in this round

void main() {
    uint lane = gl_LocalInvocationID.x, block = thread_index() / DIGITS, place = 0u;
    next_place[lane] = tallies[tally_index(lane, block_count())];
    barrier();
    for (uint digit = 0u; digit < lane; digit++) place += next_place[digit];
    place += tallies[tally_index(lane, min(block, block_count()))];
    uint bit = 1u << (lane & 31u);
    uvec2 earlier = lane < 32u ? uvec2(bit - 1u, 0u) : uvec2(~0u, bit - 1u);

    for (uint first = block * BLOCK; first < (block + 1u) * BLOCK; first += DIGITS) {
        bool is_item = first + lane < item_count;
        uvec2 item = items[min(first + lane, item_count - 1u)];
        uint digit = digit_of(item);
        barrier();
        next_place[lane] = place;
        holders[lane] = holders[DIGITS + lane] = 0u;
        barrier();
        if (is_item) atomicOr(holders[(lane >> 5) * DIGITS + digit], bit);
        barrier();
        ivec2 ahead = bitCount(uvec2(holders[digit], holders[DIGITS + digit]) & earlier);
        if (is_item) sorted[next_place[digit] + uint(ahead.x + ahead.y)] = item;
        place += uint(bitCount(holders[lane]) + bitCount(holders[DIGITS + lane]));
    }
}
