// Each cell's light, which follows its state smoothly, and the haze that spreads from it.
layout(local_size_x = 16, local_size_y = 8) in;
#include "scenes/automata/cells.glsl"
#include "lib/colour.glsl"
#include "lib/frame.glsl"
#include "lib/maths.glsl"
#include "lib/palette.glsl"

uniform sampler2D old_glow;
uniform sampler2D old_haze;
layout(rgba16f) writeonly uniform image2D glow;  // light, and how much of its cell it fills
layout(rgba16f) writeonly uniform image2D haze;
uniform float seconds;
uniform int generations;

const float HAZE_SECONDS = 2.0;

vec4 glow_of(uint state) {
#if FAMILY == MERGELIFE
    vec3 colour = vec3(bytes_of(state)) / 255.0;
    return vec4(to_light(colour), 1.0);
#else
    vec3 colour = (state & SOWN) != 0u ? to_light(unpackUnorm4x8(state).rgb) : palette_light(phase_of(state));
    float youth = float(vigour_of(state)) / float(MOST_VIGOUR);
    youth *= youth;
    return is_alive(state) ? vec4(colour * (0.25 + 3.0 * youth * youth), 0.6 + 0.4 * youth) : vec4(0.0);
#endif
}

void main() {
    ivec2 cell = this_cell();
    if (!is_on_board(cell)) return;
    vec4 now = glow_of(cells[index_of(cell)]), before = texelFetch(old_glow, cell, 0);
#if FAMILY != ELEMENTARY
    float lag_seconds = automata_fade * (now.a > before.a ? 0.4 : 1.0);
    now = mix(now, before, exp(-seconds / lag_seconds));
#endif
    imageStore(glow, cell, now);

    // Four samples this far out spread the haze at one rate, whatever the frame rate.
    vec2 texel = 1.0 / vec2(board_size), uv = (vec2(cell) + 0.5) * texel;
    vec2 at = uv * vec2(board_size) / float(board_size.y);
    vec2 wind = 0.02 * sin(at.yx * 7.0 + TAU * vec2(cycle(37.0), cycle(53.0))) + 0.012 * sin(at.yx * 17.0 - TAU * cycle(29.0));
    if (FAMILY == ELEMENTARY) uv.y -= float(generations) * texel.y;
    else uv -= seconds * wind * float(board_size.y) * texel;
    vec2 reach = min(seconds * 3.0, 0.6) * texel;
    vec3 around = 0.25 * (textureLod(old_haze, uv + reach, 0.0) + textureLod(old_haze, uv - reach, 0.0)
        + textureLod(old_haze, uv + quarter_turn(reach), 0.0) + textureLod(old_haze, uv - quarter_turn(reach), 0.0)).rgb;
    imageStore(haze, cell, vec4(mix(now.rgb, around, exp(-seconds / HAZE_SECONDS)), 0.0));
}
