// Finishes the wide blur of the stars. From that and the narrow one: their smooth light, and their crowding.
#include "scenes/gravity/draw/spread.glsl"
#include "scenes/gravity/draw/units.glsl"
#include "lib/colour.glsl"
#if GALAXIES
#include "scenes/gravity/draw/comb.glsl"
#endif

uniform sampler2D narrow;
uniform float narrow_cells;  // the area that the narrow blur averages
uniform float enough;        // the stars that a mean along an arm should hold
layout(rgba16f) writeonly uniform image2D result;

void main() {
    vec4 close = texelFetch(narrow, this_texel(), 0), around = spread();
    // Detail that only a few stars make is chance.
    float stars = peak(around.rgb) / ONE_STAR * narrow_cells;
#if GALAXIES
    float blobs = max(enough / (stars + 1e-3) - 1.0, 0.0);
    close = combed(narrow, texel_centre(imageSize(result)), sqrt(narrow_cells), blobs);
    stars *= length(vec2(1.0, blobs));
#endif
    float trust = stars / (stars + 8.0);
    float crowding = mix(1.0, min((close.a + 1e-4) / (around.a + 1e-4), 1.7), stars / (stars + 2.0));
#if GALAXIES  // which gives back the contrast that the mean took
    crowding = min(pow(crowding, 1.0 + 0.4 * blobs / (blobs + 2.0)), 1.7);
#endif
    imageStore(result, this_texel(), vec4(mix(around.rgb, close.rgb, trust), crowding));
}
