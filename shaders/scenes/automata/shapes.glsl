// The cells' light at any point. `uv` runs from 0 to 1 across the board, and is drawn with `rows` rows of pixels.
#include "scenes/automata/cells.glsl"
#include "lib/colour.glsl"
#include "lib/cubic.glsl"

uniform sampler2D glow;
uniform float due;  // how far it is to the next generation, from 0 to 1

#if FAMILY == MERGELIFE
// Neighbours merge into creatures of glass, outlined where their glow passes certain levels.
vec3 cell_light(vec2 uv, int rows) {
    vec4 cell = cubic(glow, uv);
    float width = 0.008 + 0.1 * float(board_size.y) / float(rows);
    vec3 off = (cell.a - vec3(0.14, 0.36, 0.58)) / width;
    vec3 lines = min(0.025 / width, 1.0) / (1.0 + off * off * off * off);
    float body = cell.a * cell.a;
    if (automata_plain) return cell.rgb * (0.05 + 0.5 * body + dot(lines, vec3(0.3, 0.8, 1.5)));
    vec3 outer = mix(cell.rgb, vec3(0.05, 0.08, 1.0), 0.75), inner = mix(cell.rgb, vec3(1.0, 0.7, 0.4), 0.45);
    return outer * (0.002 + 0.7 * lines.x + 0.1 * body) + cell.rgb * (2.0 * lines.y + 0.2 * body * body)
        + inner * 3.5 * lines.z;
}
#else
// A bead, white hot in the middle while it is young.
vec3 cell_light(vec2 uv, int rows) {
    vec2 at = uv * vec2(board_size);
    if (FAMILY == ELEMENTARY) at.y += 1.0 - due - uv.y;  // one row is always partly off the screen
    vec4 cell = texelFetch(glow, min(ivec2(at), board_size - 1), 0);
    vec2 offset = fract(at) - 0.5;
#if FAMILY == ELEMENTARY
    // Like cells join into stitches, which flicker half as often as beads when they move up the screen.
    ivec2 next = clamp(ivec2(at + vec2(0.0, sign(offset.y))), ivec2(0), board_size - 1);
    if (abs(texelFetch(glow, next, 0).a - cell.a) < 0.1 && cell.a > 0.3) offset.y = 0.0;
#endif
    float soft = 0.02 + 0.6 * float(board_size.y) / float(rows);
    float from_centre = length(offset), radius = 0.46 * sqrt(cell.a);
    float core = max(1.0 - 2.6 * from_centre, 0.0) * cell.a * cell.a;
    float shade = smoothstep(-soft, soft, radius - from_centre) * max(1.3 - 2.0 * from_centre, 0.3);
    return (cell.rgb + 1.6 * core * core * peak(cell.rgb)) * shade;
}
#endif
