// Splats each particle as a point.
layout(local_size_x = 256) in;
#include "lib/splat.glsl"
#include "scenes/field/colouring.glsl"
#include "scenes/field/shown.glsl"

uniform float point_light;

void main() {
    uint i = thread_index();
    if (is_particle(i)) {
        splat(to_pixels(shown_position(i) / HALF_HEIGHT), light_of(i) * point_light * presence_of(i),
            golden(chunk.x + i));
    }
}
