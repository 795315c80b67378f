// Every body as a point of light.
layout(local_size_x = 128) in;
#include "lib/group_splat.glsl"
#include "scenes/gravity/draw/maps.glsl"
#include "scenes/gravity/draw/seen.glsl"

uniform float point_light;

const uint RUN = 4u;

void main() {
    open_group_splats();
    // Sorted bodies often land in one pixel, and then share one atomic.
    uint open_cell = NO_CELL, first = thread_index() * RUN;
    vec3 open_light = vec3(0.0);
    float dither = golden(thread_index());
    for (uint slot = first; slot < min(first + RUN, body_count); slot++) {
        Star star = star_in(slot);
        vec3 light = star.light * point_light * youth(crowding(star.place.xy))
            * through_dust(star.place, magnification());
#if SPARSE  // a lone point would flicker as it crossed pixels
        if (star.is_shown) splat_smoothly(to_pixels(star.place.xy), light, golden(motions[slot].id));
#else
        uint cell = star.is_shown ? cell_at(to_pixels(star.place.xy)) : NO_CELL;
        if (cell != open_cell) {
            group_splat_cell(open_cell, open_light, dither);
            open_cell = cell;
            open_light = vec3(0.0);
        }
        open_light += light;
#endif
    }
    group_splat_cell(open_cell, open_light, dither);
    close_group_splats();
}
