#include "render/texel.glsl"
#include "lib/paint.glsl"
#include "scenes/black_hole/sky.glsl"

void main() { paint(this_texel(), sky_light(to_place(vec2(this_texel()) + 0.5)), 0.0); }
