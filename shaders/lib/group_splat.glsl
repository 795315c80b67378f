// Splatting for particles that clump, and would queue for the same few words of the canvas. A work group sums
// its light in shared memory, and then adds each pixel once. The picture is the same to the last count.
// Include this after the layout. Every thread of the group must call both open_ and close_group_splats().
#include "lib/splat.glsl"

#if ON_CPU  // which has no such queue, and is slow at barriers
void open_group_splats() {}
void group_splat_cell(uint cell, vec3 light, float dither) { splat_cell(cell, light, dither); }
void close_group_splats() {}
#else

// The group has room for this many of the tiles' quarters. A slot goes to the first quarter that asks for it,
// which is likely to be a crowded one.
const uint GROUP_SLOT_BITS = 6u, GROUP_SLOTS = 1u << GROUP_SLOT_BITS, QUARTER_CELLS = 8u;
const uint GROUP_CELLS = GROUP_SLOTS * QUARTER_CELLS;
shared uint group_quarters[GROUP_SLOTS];
shared uint group_red[GROUP_CELLS], group_green[GROUP_CELLS], group_blue[GROUP_CELLS];

void open_group_splats() {
    for (uint i = gl_LocalInvocationID.x; i < GROUP_CELLS; i += gl_WorkGroupSize.x) {
        group_red[i] = group_green[i] = group_blue[i] = 0u;
        if (i < GROUP_SLOTS) group_quarters[i] = NO_CELL;
    }
    barrier();
}

void group_splat_cell(uint cell, vec3 light, float dither) {
    uvec3 amount = counts_of(light, dither);
    if (cell == NO_CELL || amount == uvec3(0u)) return;
    uint quarter = cell / QUARTER_CELLS, slot = (quarter * 0x9e3779b9u) >> (32u - GROUP_SLOT_BITS);
    uint owner = group_quarters[slot];
    if (owner == NO_CELL) owner = atomicCompSwap(group_quarters[slot], NO_CELL, quarter);
    if (owner == NO_CELL || owner == quarter) {
        uint i = slot * QUARTER_CELLS + cell % QUARTER_CELLS;
        atomicAdd(group_red[i], amount.r);
        atomicAdd(group_green[i], amount.g);
        atomicAdd(group_blue[i], amount.b);
    } else {
        add_counts(cell, amount);
    }
}

void close_group_splats() {
    barrier();
    for (uint i = gl_LocalInvocationID.x; i < GROUP_CELLS; i += gl_WorkGroupSize.x) {
        uvec3 amount = uvec3(group_red[i], group_green[i], group_blue[i]);
        if (amount == uvec3(0u)) continue;
        add_counts(group_quarters[i / QUARTER_CELLS] * QUARTER_CELLS + i % QUARTER_CELLS, amount);
    }
}
#endif
