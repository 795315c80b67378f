// The last pass: from the layers of linear light to display colours.
#include "render/texel.glsl"
#include "render/layers.glsl"
#include "render/tone.glsl"
#include "render/glows.glsl"
#include "render/dither.glsl"
#include "render/paper.glsl"
#include "render/venue_colours.glsl"
#include "lib/canvas.glsl"

uniform sampler2D bloom;
uniform float brightness, presence;

// Both give display colours.
vec3 as_light(vec3 light, vec3 around, vec2 place) {
    light += look_bloom * around;
    light /= 1.0 + look_clarity * peak(around);
    light = toned(vivid(light));
#if HAS_VENUE_COLOURS
    light = in_venue_colours(light);
#endif
    return to_display(min(with_glows(light, place), 1.0) * (presence * brightness));
}

vec3 as_pigment(vec3 light, vec3 around, vec2 place) {
    float tooth = tooth_at(place, canvas_size.y);
    vec3 colour = vivid(light + look_bloom * around);
    vec3 taken = laid(to_display(colour / (peak(colour) + 1e-9)), pigment_for(peak(light), peak(around), tooth));
    return on_paper(with_blots(taken, place, tooth) * presence, tooth) * pow(brightness + 1e-20, 1.0 / 2.2);
}

void finish(ivec2 pixel) {
    vec2 uv = (vec2(pixel) + 0.5) / vec2(canvas_size);
    vec3 splats = vec3(0.0), around = textureLod(bloom, uv, 0.0).rgb;
    vec4 paint = vec4(0.0);
#if HAS_SPLATS
    splats = smoothed(pixel, uv);
#endif
#if HAS_PAINT
    paint = texelFetch(painted, pixel, 0);
#endif
    vec2 place = to_place(vec2(pixel) + 0.5);
#if ON_PAPER
    vec3 display = as_pigment(combined(splats, paint), around, place);
#else
    vec3 display = as_light(combined(splats, paint), around, place);
#endif
    imageStore(picture, ivec2(pixel.x, canvas_size.y - 1 - pixel.y), dithered(display, pixel));
}

// ROWS pixels a thread share the work on the uniforms, which on llvmpipe takes one of them outside the loop.
void main() {
    ivec2 first = min(this_texel() * ivec2(1, ROWS), canvas_size - 1);
    find_glows(to_place(vec2(first) + 0.5), 2.0 * float(ROWS) / float(canvas_size.y));
    finish(first);
    int row = 1;
    do finish(min(first + ivec2(0, row), canvas_size - 1));
    while (++row < ROWS);
}
