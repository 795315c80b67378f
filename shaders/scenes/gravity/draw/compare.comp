// Finishes the wide blur of the stars. From that and the narrow one: their smooth light, and their crowding.
#include "scenes/gravity/draw/spread.glsl"
#include "scenes/gravity/draw/units.glsl"
#include "lib/colour.glsl"

uniform sampler2D narrow;
uniform float narrow_cells;  // the area that the narrow blur averages
layout(rgba16f) writeonly uniform image2D result;

void main() {
    if (is_outside(imageSize(result))) return;
    vec4 close = texelFetch(narrow, this_texel(), 0), around = spread();
    // Detail that only a few stars make is chance.
    float stars = peak(around.rgb) / ONE_STAR * narrow_cells, trust = stars / (stars + 8.0);
    float crowding = mix(1.0, min((close.a + 1e-4) / (around.a + 1e-4), 1.7), stars / (stars + 2.0));
    imageStore(result, this_texel(), vec4(mix(around.rgb, close.rgb, trust), crowding));
}
