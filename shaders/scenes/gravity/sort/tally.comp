// Counts each digit in each block.
layout(local_size_x = 64) in;
#include "scenes/gravity/sort/items.glsl"

shared uint seen[DIGITS];

void main() {
    uint lane = gl_LocalInvocationID.x, block = thread_index() / DIGITS;
    seen[lane] = 0u;
    barrier();
    for (uint i = block * BLOCK + lane; i < min((block + 1u) * BLOCK, item_count); i += DIGITS) {
        atomicAdd(seen[digit_of(items[i])], 1u);
    }
    barrier();
    if (block < block_count()) tallies[tally_index(lane, block)] = seen[lane];
}
