// The air over the table. It shears whatever hangs in it, which folds a sheet of particles into veils.
#include "lib/frame.glsl"
#include "lib/maths.glsl"

vec2 blown(vec2 place, float how_far) {
    place.x += how_far * sin(3.1 * place.y + TAU * cycle(23.0));
    place.y += how_far * sin(3.7 * place.x + TAU * cycle(31.0));
    place += 0.4 * how_far * vec2(0.7, -0.7) * sin(6.0 * (place.x + place.y) + TAU * cycle(13.0));
    return place + 0.2 * how_far * vec2(0.7, 0.7) * sin(11.0 * (place.x - place.y) - TAU * cycle(17.0));
}
