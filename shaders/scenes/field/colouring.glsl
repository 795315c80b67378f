#include "lib/colour.glsl"
#include "lib/palette.glsl"
#include "scenes/field/fields.glsl"
#include "scenes/field/manners.glsl"
#include "scenes/field/particle.glsl"
#include "scenes/field/rumour.glsl"

// The sixfold part of the field on a ring through the neighbours: its angle is the crystal's, times six.
vec2 sixfold_order(vec2 position) {
    vec2 order = vec2(0.0);
    for (int i = 0; i < 16; i++) {
        float angle = TAU * float(i) / 16.0;
        order += heading(6.0 * angle) * repulsion_at(position + 1.075 * spacing * heading(angle)).z;
    }
    return order;
}

vec3 light_of(uint i) {
    if (field_colour_by == FIELD_COLOUR_BY_HEADING) return palette_light(particles[i].heading / TAU);
    if (field_colour_by == FIELD_COLOUR_BY_GRAIN) {
        vec2 order = sixfold_order(particles[i].position);
        return palette_light(atan(order.y, order.x + 1e-9) / TAU);
    }
    vec3 own = 0.45 * palette_light(float(type_of(chunk.x + i)) / 6.0);
    uint rumour = particles[i].rumour;
    return mix(own, to_light(rumour_colour(rumour)), smoothstep(0.0, 0.3 * field_memory, rumour_seconds(rumour)));
}
