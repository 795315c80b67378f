// From a narrow and a wide blur of the stars: their smooth light, and their crowding.
#include "render/texel.glsl"
#include "scenes/gravity/draw/units.glsl"
#include "lib/colour.glsl"

uniform sampler2D narrow;
uniform sampler2D wide;
uniform float narrow_cells;  // the area that the narrow blur averages
layout(rgba16f) writeonly uniform image2D result;

void main() {
    if (is_outside(imageSize(result))) return;
    vec4 close = texelFetch(narrow, this_texel(), 0), around = texelFetch(wide, this_texel(), 0);
    // Detail that only a few stars make is chance.
    float stars = peak(around.rgb) / ONE_STAR * narrow_cells, trust = stars / (stars + 8.0);
    float crowding = mix(1.0, min((close.a + 1e-4) / (around.a + 1e-4), 1.7), stars / (stars + 2.0));
    imageStore(result, this_texel(), vec4(mix(around.rgb, close.rgb, trust), crowding));
}
