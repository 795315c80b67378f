// The last pass: from the layers of linear light to display colours.
#include "render/texel.glsl"
#include "render/layers.glsl"
#include "render/tone.glsl"
#include "render/glows.glsl"
#include "render/picture.glsl"
#include "lib/canvas.glsl"
#include "lib/random.glsl"

uniform sampler2D bloom;
uniform float brightness;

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
    vec3 light = combined(splats, paint) + look_bloom * around;
    light /= 1.0 + look_clarity * peak(around);
    light = with_glows(toned(vivid(light)), to_place(vec2(pixel) + 0.5));

    vec3 display = to_display(min(light, 1.0) * brightness);
    float dither = fraction(hash(uint(pixel.x) | uint(pixel.y) << 16)) - 0.5;
    imageStore(picture, ivec2(pixel.x, canvas_size.y - 1 - pixel.y), vec4(display + dither * 0.98 / PICTURE_WHITE, 1.0));
}

// Two rows a thread, which share the work on the uniforms.
void main() {
    ivec2 pixel = min(this_texel() * ivec2(1, 2), canvas_size - 1);
    find_glows(to_place(vec2(pixel) + 0.5), 2.0 / float(canvas_size.y));
    finish(pixel);
    finish(min(pixel + ivec2(0, 1), canvas_size - 1));
}
