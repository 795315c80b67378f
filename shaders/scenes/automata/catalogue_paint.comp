// The catalogue, numbered, under a lens for each player.
layout(local_size_x = 16, local_size_y = 8) in;
#include "scenes/automata/catalogue.glsl"
#include "lib/colour.glsl"
#include "lib/digits.glsl"
#include "lib/frame.glsl"
#include "lib/paint.glsl"
#include "lib/palette.glsl"
#include "lib/players.glsl"

uniform sampler2D tiles;
uniform int chosen;
uniform vec4 lenses[16];  // for each player, the middle of a tile and how far the lens over it is open

const float LENS_RADIUS = 0.42, MAGNIFICATION = 3.5;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    vec2 place = to_place(vec2(pixel) + 0.5), seen = place;
    float scale = 1.0, lit = 0.22;
    vec3 rim = vec3(0.0);
    for (int i = 0; i < player_count; i++) {
        vec2 middle = (lenses[i].xy / 8.0 - 1.0) * vec2(aspect, -1.0), room = max(vec2(aspect, 1.0) - LENS_RADIUS, 0.0);
        vec2 offset = place - clamp(middle, -room, room);
        float outside = length(offset) - LENS_RADIUS * lenses[i].z;
        if (outside < 0.0) {
            seen = middle + offset / MAGNIFICATION;
            scale = MAGNIFICATION;
            lit = 0.8;
            rim = vec3(0.0);
        }
        rim += to_light(player_colour(i)) * lenses[i].z * 2.0 / (1.0 + 6e4 * outside * outside);
    }
    vec2 sheet = (seen / vec2(aspect, -1.0) * 0.5 + 0.5) * 16.0;
    vec2 in_tile = (fract(sheet) - 0.5) * vec2(1.1, 1.2) + 0.5;
    bool is_shown = all(lessThan(abs(sheet - 8.0), vec2(8.0))) && all(lessThan(abs(in_tile - 0.5), vec2(0.5)));
    int rule = int(sheet.x) + 16 * int(sheet.y);
    float tile_pixels = scale * float(canvas_size.y) / 16.0;

    // Cells have sharp edges where they are large enough to, and blend where they are not.
    vec2 at = clamp(in_tile * vec2(TILE), vec2(0.5), vec2(TILE) - 0.5) - 0.5;
    at = floor(at) + clamp((fract(at) - 0.5) * max(tile_pixels / float(TILE.y), 1.0), -0.5, 0.5) + 1.0;
    float cover = textureLod(tiles, (floor(sheet) + at / vec2(TILE)) / 16.0, 0.0).r;
    vec3 colour = palette_light((sheet.x + sheet.y) / 40.0 + 0.06 * in_tile.y + cycle(60.0));
    vec3 light = colour * (0.03 + cover) * (rule == chosen ? 3.0 : lit);

    vec2 in_label = (in_tile - vec2(0.17, 0.17)) * vec2(aspect, -1.0) / 0.3;
    if (all(lessThan(abs(in_label), vec2(1.05, 0.58)))) light *= 0.08;
    light += (0.25 + lit) * number_cover(clamp(rule, 0, 255), in_label, 4.0 / tile_pixels);
    paint(pixel, (is_shown ? light : vec3(0.0)) + rim, 0.0);
}
