// The cells in their haze.
layout(local_size_x = 16, local_size_y = 8) in;
#include "scenes/automata/shapes.glsl"
#include "lib/paint.glsl"
#include "lib/players.glsl"

uniform sampler2D haze;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    vec2 uv = (vec2(pixel) + 0.5) / vec2(canvas_size);
    vec3 light = cell_light(uv, canvas_size.y) + 0.2 * automata_haze * textureLod(haze, uv, 0.0).rgb;
#if FAMILY == ELEMENTARY
    // A thread of light from each player down to the cell that they flip.
    for (int i = 0; i < player_count; i++) {
        vec2 offset = to_place(vec2(pixel) + 0.5) - player_position(i);
        float strength = player_presence(i) * (player_is_ghost(i) ? 0.15 : 0.7) * float(offset.y < 0.0);
        strength /= 1.0 + 3000.0 * player_velocity(i).x * player_velocity(i).x;  // a shaken thread would flicker
        light += to_light(player_colour(i)) * strength / (1.0 + 2e5 * offset.x * offset.x);
    }
#endif
    paint(pixel, light, 0.0);
}
