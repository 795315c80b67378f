// Each cell as a bead of light in its haze.
layout(local_size_x = 16, local_size_y = 8) in;
#include "scenes/automata/cells.glsl"
#include "lib/paint.glsl"
#include "lib/colour.glsl"

uniform sampler2D glow;
uniform sampler2D haze;
uniform float due;  // how far it is to the next generation, from 0 to 1

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    vec2 at = (vec2(pixel) + 0.5) / vec2(canvas_size) * vec2(board_size);
    if (FAMILY == ELEMENTARY) at.y += 1.0 - due;
    vec4 cell = texelFetch(glow, min(ivec2(at), board_size - 1), 0);
    float soft = 0.04 + 0.7 * float(board_size.y) / float(canvas_size.y);
    float from_centre = length(fract(at) - 0.5), radius = 0.4 * sqrt(cell.a);
    float bead = smoothstep(-soft, soft, radius - from_centre);
    vec3 light = cell.rgb * bead * (1.2 - 2.0 * from_centre);
    light += 0.3 * automata_haze * textureLod(haze, at / vec2(board_size), 0.0).rgb;
    paint(pixel, light, 0.0);
}
