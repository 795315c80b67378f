// Every body's own light.
layout(local_size_x = 256) in;
#include "lib/splat.glsl"
#include "scenes/gravity/halo.glsl"
#include "scenes/gravity/draw/extinction.glsl"
#include "scenes/gravity/draw/seen.glsl"

const uint RUN = 4u;

// A picture cannot hold a galaxy's range of brightness, so stars born far out shine more and those in cores less.
float shine(Origin origin) {
    return origin.is_disc ? 0.55 * pow(1.02 - origin.rank, -0.5) : 0.25 + 0.9 * origin.rank;
}

void main() {
    // Sorted bodies often land in one pixel, and then share one atomic.
    uint open_cell = NO_CELL, first = thread_index() * RUN;
    vec3 open_light = vec3(0.0);
    float dither = golden(thread_index());
    for (uint slot = first; slot < min(first + RUN, body_count); slot++) {
        vec3 position = places[slot].xyz;
        Motion motion = motions[slot];
        Origin origin = origin_of(motion.id);
        vec4 pull = vec4(0.0);
        if (view_only >= VIEW_ONLY_BOUND || gravity_colour_by != GRAVITY_COLOUR_BY_ORIGIN) pull = pulls[slot] + halo_pull(position);
        vec3 place = place_of(position, motion.velocity);
        uint cell = is_shown(origin, motion.velocity, pull.w) ? cell_at(to_pixels(place.xy)) : NO_CELL;
        if (cell != open_cell) {
            splat_cell(open_cell, open_light, dither);
            open_cell = cell;
            open_light = vec3(0.0);
        }
        vec3 light = colour_of(origin, motion.velocity, pull.xyz) * through_dust(place, 0.15 * magnification());
        open_light += light * shine(origin) * body_light * gravity_haze;
    }
    splat_cell(open_cell, open_light, dither);
}
