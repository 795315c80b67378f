// Turns each digit's tallies into the number in all earlier blocks. One work group takes a digit.
layout(local_size_x = LANES) in;
#include "scenes/gravity/sort/items.glsl"

shared uint sums[LANES];

void main() {
    uint lane = gl_LocalInvocationID.x, row = tally_index(gl_WorkGroupID.x, 0u);
    uint share = block_count() / LANES + 1u, first = lane * share, end = min(first + share, block_count());
    uint sum = 0u;
    for (uint block = first; block < end; block++) sum += tallies[row + block];
    sums[lane] = sum;
    barrier();
    sum = 0u;
    for (uint other = 0u; other < lane; other++) sum += sums[other];
    for (uint block = first; block < end; block++) {
        uint tally = tallies[row + block];
        tallies[row + block] = sum;
        sum += tally;
    }
    if (lane == LANES - 1u) tallies[row + block_count()] = sum;
}
