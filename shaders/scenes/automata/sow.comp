// The players' strokes, and a patch if the board has gone quiet.
layout(local_size_x = 16, local_size_y = 8) in;
#include "scenes/automata/patches.glsl"
#include "lib/players.glsl"

uniform uint luck;
uniform bool is_patch_due;
uniform uint flippers;  // a bit for each player whose turn it is to flip a cell
uniform float stroke;  // how many ticks of each player's path to sow

const float QUIET = 0.02;  // the share of cells that change, below which a board is sown

uint with_player(uint state, ivec2 cell, int i) {
    vec2 offset = place_of(cell) - player_position(i), path = -player_velocity(i) * stroke;
    float half_cell = 1.0 / float(board_size.y), strength = player_strength(i);
    uint draw = hash(uint(index_of(cell)), luck + uint(i)), sown = sown_cell(player_colour(i));
#if FAMILY == ELEMENTARY
    int column = int(floor((player_position(i).x / aspect * 0.5 + 0.5) * float(board_size.x)));
    bool is_flipped = cell == ivec2(clamp(column, 0, board_size.x - 1), 0);
    if (strength < 0.0) return cell.y == 0 && abs(offset.x) < automata_brush ? state & ~ALIVE : state;
    return is_flipped && (flippers >> i & 1u) != 0u ? flipped(state, sown) : state;
#else
    offset -= path * clamp(dot(offset, path) / (dot(path, path) + 1e-12), 0.0, 1.0);
    if (length(offset) >= max(automata_brush, 2.0 * half_cell) * player_presence(i)) return state;
    if (strength < 0.0) return 0u;
    // A cell is under a fast stroke only once, and under a still one at every tick.
    float chance = 0.02 * stroke + 0.4 * min(length(path) / (2.0 * automata_brush), 1.0);
#if FAMILY == LIFE
    return fraction(draw) < chance ? sown : is_alive(state) ? sown : state;
#else
    vec3 speckled = mix(player_colour(i), vec3(bytes_of(hash(draw))) / 255.0, 0.5);
    return fraction(draw) < 3.0 * chance ? cell_of_bytes(uvec3(255.0 * speckled)) : state;
#endif
#endif
}

void main() {
    ivec2 cell = this_cell();
    if (!is_on_board(cell)) return;
    uint state = cells[index_of(cell)];
    bool is_quiet = FAMILY == ELEMENTARY || float(changes) < QUIET * float(board_size.x * board_size.y);
    if (is_patch_due && is_quiet) state = with_patch(state, cell, luck);
    for (int i = 0; i < player_count; i++) state = with_player(state, cell, i);
    cells[index_of(cell)] = state;
}
