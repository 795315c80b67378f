// Where the bodies are too few to fill the pixels, most of their light is painted smoothly.
#include "render/texel.glsl"
#include "lib/paint.glsl"
#include "scenes/gravity/draw/maps.glsl"
#include "scenes/gravity/draw/units.glsl"

uniform float density;  // of one star in one cell of the map

void main() {
    vec2 place = to_place(vec2(this_texel()) + 0.5);
    vec4 crowd = read_map(crowds, place);
    vec3 light = crowd.rgb * (density * GAIN / ONE_STAR) * youth(crowd.a);
    paint(this_texel(), light * through(read_map(dust, place).r, 0.85), 0.0);
}
