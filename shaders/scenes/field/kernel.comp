// What one particle adds to each field: direction / distance, softened at the core and faded at the rim.
#include "scenes/field/mesh.glsl"
#include "scenes/field/plane.glsl"

writeonly buffer Result { vec4 result[]; };
uniform vec2 radii;  // of the two fields, in spacings
uniform float softening;

const int SLICES = 24;

float size_over_distance(float r, float radius) {
    return (1.0 - smoothstep(radius * (1.0 - field_rim), radius, r)) / (r * r + softening * softening);
}

void main() {
    vec2 offset = signed_cell() / vec2(mesh) * world / spacing;
    float r = length(offset), radius = radii[this_layer()];
    float potential = 0.0, slice = max(radius - r, 0.0) / float(SLICES);
    for (int i = 0; i < SLICES; i++) {
        float further = r + (float(i) + 0.5) * slice;
        potential += slice * further * size_over_distance(further, radius);
    }
    // The core is rounded off in the sum of sizes, where it would otherwise be a pit.
    vec3 extent = vec3(offset, sqrt(r * r + softening * softening));
    result[this_index()] = vec4(extent * size_over_distance(r, radius), potential);
}
