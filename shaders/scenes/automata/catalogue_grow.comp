// One group grows one rule from a single cell.
layout(local_size_x = 64) in;
#include "scenes/automata/catalogue.glsl"
#include "scenes/automata/elementary.glsl"

layout(r8) writeonly uniform image2D tiles;
shared bool row[TILE.x];

void main() {
    int rule = int(gl_WorkGroupID.x), column = int(gl_LocalInvocationID.x);
    bool is_alive = column == TILE.x / 2;
    for (int generation = 0; generation < TILE.y; generation++) {
        imageStore(tiles, ivec2(rule % 16, rule / 16) * TILE + ivec2(column, generation), vec4(is_alive));
        row[column] = is_alive;
        barrier();
        is_alive = is_born(uint(rule), row[(column + TILE.x - 1) % TILE.x], is_alive, row[(column + 1) % TILE.x]);
        barrier();
    }
}
