// What falls on a new or a quiet board.
#include "scenes/automata/cells.glsl"
#include "lib/random.glsl"

// `state`, or what the patch that `luck` stands for puts there instead.
uint with_patch(uint state, ivec2 cell, uint luck) {
    ivec2 centre = ivec2(random2(luck) * vec2(board_size));
    float size = random(luck), phase = random(luck);
#if FAMILY == ELEMENTARY
    return cell == ivec2(centre.x, 0) ? flipped(state, wild_cell(phase)) : state;
#else
    // Every rule keeps a symmetry, so a patch that has a snowflake's opens like one.
    ivec2 away = abs(cell - centre);
    uint draw = hash(uint(max(away.x, away.y) << 12 | min(away.x, away.y)), luck);
    float reach = length(vec2(away)) / (3.0 + float(board_size.y) * mix(0.04, 0.12, size));
    if (reach > 1.0) return state;
#if FAMILY == LIFE
    return wild_cell(phase + 0.12 * reach) & (fraction(draw) < 0.4 ? ~0u : ~ALIVE);
#else
    return draw >> 8;
#endif
#endif
}
