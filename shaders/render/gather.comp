// Empties the counts into the trails.
layout(local_size_x = 8, local_size_y = 4) in;  // a tile, so that no thread lacks a cell
#include "lib/colour.glsl"
#include "lib/counts.glsl"

layout(rgba16f) restrict uniform image2D light;
uniform float keep;     // the share of the old light that stays
uniform float density;  // of one particle in one pixel
uniform float rescale;  // from the old light's unit

const float BRIGHTEST = 60000.0;  // that a half float holds

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    vec3 fresh = take_counts(cell_of(uvec2(pixel))) * density;
    fresh *= BRIGHTEST / max(peak(fresh), BRIGHTEST);
    if (keep > 0.0) fresh = mix(fresh, min(imageLoad(light, pixel).rgb * rescale, BRIGHTEST), keep);
    imageStore(light, pixel, vec4(fresh, 0.0));
}
