// A small copy of the exposed light, to be blurred into the bloom.
#include "render/texel.glsl"
#include "render/layers.glsl"

layout(rgba16f) writeonly uniform image2D result;

void main() {
    ivec2 size = imageSize(result);
    if (is_outside(size)) return;
    vec2 uv = texel_centre(size), texel = 1.0 / vec2(size);
    vec3 splats = vec3(0.0);
    vec4 paint = vec4(0.0);
#if HAS_SPLATS
    splats = textureLod(coarsest, uv, 0.0).rgb;
#endif
#if HAS_PAINT
    for (int i = 0; i < 4; i++) {
        paint += 0.25 * sample_round(painted, uv + (vec2(i & 1, i >> 1) - 0.5) * 0.5 * texel, texel / 8.0);
    }
#endif
    vec3 light = combined(splats, paint);
    // A pinpoint of enormous light must not flood the screen.
    imageStore(result, this_texel(), vec4(light / (1.0 + peak(light) / 40.0), 0.0));
}
