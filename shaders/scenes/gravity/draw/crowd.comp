// Lays every so many of the stars on a map: their light, and how many of them are in discs.
// It picks the beacons too, which saves a pass over all the bodies.
layout(local_size_x = 256) in;
#include "scenes/gravity/draw/columns.glsl"
#include "scenes/gravity/draw/seen.glsl"
#include "scenes/gravity/sampling.glsl"

uniform uint stride;

void main() {
    uint slot = thread_index();
    if (slot >= body_count) return;
    offer_to_sample(slot);
    if (motions[slot].id % stride != 0u) return;
    Star star = star_in(slot);
    // Outer stars count for more, so that a plain disc is nearly level.
    float weight = star.origin.is_disc ? pow(1.05 - star.origin.rank, -0.8) : 0.0;
    if (star.is_shown) lay(star.place.xy, ONE_STAR * vec4(star.light, weight));
}
