#include "lib/colour.glsl"
#include "lib/frame.glsl"
#include "scenes/field/fields.glsl"
#include "scenes/field/manners.glsl"
#include "scenes/field/particle.glsl"
#include "scenes/field/rumour.glsl"

// The sixfold part of the field on a ring through the neighbours: its angle is the crystal's, times six.
vec2 sixfold_order(vec2 position) {
    vec2 order = vec2(0.0);
    for (int i = 0; i < 16; i++) {
        float angle = TAU * float(i) / 16.0;
        order += heading(6.0 * angle)
            * textureLod(repulsion, to_uv(position + 1.075 * spacing * heading(angle)), 0.0).z;
    }
    return order;
}

vec3 own_light_of(Particle p, uint i) {
    if (field_colour_by == FIELD_COLOUR_BY_HEADING) return palette_round(p.bearing);
    if (field_colour_by == FIELD_COLOUR_BY_GRAIN) {
        // Each grain catches a slow wave of light in its own time, and its hue drifts.
        vec2 position = p.position, order = sixfold_order(position);
        vec2 wave = heading(TAU * (cycle(14.0) + position.x / world.x + position.y / world.y));
        float glint = 0.5 + 0.5 * dot(direction_of(order), wave);
        return palette_round(turned(order, heading(TAU * cycle(150.0) + glint)))
            * (0.06 + 0.94 * max(glint * glint, p.thrill));
    }
    vec3 own = 0.25 * palette_light(float(type_of(chunk.x + i)) / 6.0);
    uint rumour = p.rumour;
    float freshness = freshness_of(rumour);
    return mix(own, to_light(rumour_colour(rumour)) * (0.3 + 0.7 * freshness * freshness),
        smoothstep(0.2, 0.45, freshness));
}

// A wake stains it. A little of its own colour shows through, or a stroke would be flat.
vec3 light_of(Particle p, uint i) {
    vec3 own = own_light_of(p, i);
#if AIRY
    if (field_colour_by != FIELD_COLOUR_BY_RUMOUR) {
        uint stain = p.rumour;
        return mix(own, to_light(rumour_colour(stain)), 0.93 * smoothstep(0.0, 0.35, freshness_of(stain)));
    }
#endif
    return own;
}
