// Each body's place along a Hilbert curve, by John Skilling's method (2004).
layout(local_size_x = 256) in;
#include "scenes/gravity/bodies.glsl"

writeonly buffer Items { uvec2 items[]; };
uniform vec3 centre;
uniform float spread;
uniform float foresight;  // the time until the middle of this order's use

uint every_third_bit(uint six_bits) {
    uint bits = (six_bits | six_bits << 8) & 0x300fu;
    bits = (bits | bits << 4) & 0x30c3u;
    return (bits | bits << 2) & 0x9249u;
}

uint interleaved(uvec3 v) { return every_third_bit(v.x) << 2 | every_third_bit(v.y) << 1 | every_third_bit(v.z); }

void turn(inout uint leading, inout uint other, uint bit) {
    uint swapped = (other & bit) == 0u ? (leading ^ other) & (bit - 1u) : 0u;
    leading ^= (other & bit) == 0u ? swapped : bit - 1u;
    other ^= swapped;
}

void main() {
    uint slot = thread_index();
    if (slot >= body_count) return;
    vec3 offset = places[slot].xyz + foresight * motions[slot].velocity - centre;
    // All of space is drawn into a ball, so that no escaper coarsens the cells of the rest.
    uvec3 cell = uvec3(clamp(2048.0 + 2048.0 * offset / (length(offset) + 3.0 * spread), 0.0, 4095.0));
    for (uint bit = 2048u; bit > 1u; bit >>= 1) {
        if ((cell.x & bit) != 0u) cell.x ^= bit - 1u;
        turn(cell.x, cell.y, bit);
        turn(cell.x, cell.z, bit);
    }
    cell.y ^= cell.x;
    cell.z ^= cell.y;
    uint parity = cell.z >> 1;
    for (uint shift = 1u; shift < 16u; shift <<= 1) parity ^= parity >> shift;
    cell ^= parity;
    uint low = interleaved(cell & 63u), high = interleaved(cell >> 6);
    items[slot] = uvec2(slot | low << 28, low >> 4 | high << 14);
}
