// The board: one word a cell, with row 0 at the bottom. A MergeLife cell is just its red, green and blue.
// Any other has a colour in those 24 bits (a player's, or else a place on the palette), and above them these.
#include "lib/canvas.glsl"

const uint ALIVE = 1u << 24, SOWN = 1u << 25;
const uint VIGOUR = 1u << 26, MOST_VIGOUR = 63u;  // runs down as a cell ages
const uint ALTERED = 1u;  // an elementary cell that would be otherwise but for a flip; its colour spares the bit

#define LIFE 0
#define ELEMENTARY 1
#define MERGELIFE 2

restrict buffer Cells { uint cells[]; };
restrict buffer Census {
    uint changes;  // how many cells the last step left unlike they were two steps before
    uint commonest_grey;
    uint greys[256];
};
uniform ivec2 board_size;

ivec2 this_cell() { return ivec2(gl_GlobalInvocationID.xy); }
bool is_on_board(ivec2 cell) { return all(lessThan(uvec2(cell), uvec2(board_size))); }
vec2 place_of(ivec2 cell) { return ((vec2(cell) + 0.5) / vec2(board_size) * 2.0 - 1.0) * vec2(aspect, 1.0); }
int index_of(ivec2 cell) { return cell.y * board_size.x + cell.x; }

// For a cell no more than one board's width off the edge.
ivec2 wrapped(ivec2 cell) {
    return cell + board_size * (ivec2(lessThan(cell, ivec2(0))) - ivec2(greaterThanEqual(cell, board_size)));
}

bool is_alive(uint cell) { return (cell & ALIVE) != 0u; }
uint vigour_of(uint cell) { return cell / VIGOUR; }
uint aged(uint cell) { return cell >= VIGOUR ? cell - VIGOUR : cell; }
uint refreshed(uint cell) { return cell | MOST_VIGOUR * VIGOUR; }

uint wild_cell(float phase) { return refreshed(ALIVE | uint(fract(phase) * 16777215.0)); }
uint sown_cell(vec3 colour) { return refreshed(ALIVE | SOWN | packUnorm4x8(vec4(colour, 0.0))); }
uint flipped(uint cell, uint fresh) { return (fresh ^ cell & ALIVE) | ALTERED; }
float phase_of(uint cell) { return float(cell & 0xffffffu) / 16777216.0; }

uvec3 bytes_of(uint cell) { return uvec3(cell, cell >> 8, cell >> 16) & 255u; }
uint cell_of_bytes(uvec3 bytes) { return bytes.r | bytes.g << 8 | bytes.b << 16; }
uint grey_of(uint cell) {
    uvec3 bytes = bytes_of(cell);
    return (bytes.r + bytes.g + bytes.b) * 21846u >> 16;  // a third, exactly, without dividing
}
