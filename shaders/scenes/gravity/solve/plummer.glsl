// Plummer's softened law. Sums include a body's pull on itself, which is nothing but a known potential.
uniform float softening_squared;

float softened(vec3 offset) {
    return offset.x * offset.x + (offset.y * offset.y + (offset.z * offset.z + softening_squared));
}

// With little softening that potential would swamp the rest, so there it is left out, at some cost.
float closeness(float softened_squared) {
#if POINTLIKE
    return softened_squared > softening_squared + 1e-20 ? inversesqrt(softened_squared) : 0.0;
#else
    return inversesqrt(softened_squared);
#endif
}

// What a body's sum starts from.
vec4 without_self(float mass) { return vec4(0.0, 0.0, 0.0, mass * closeness(softening_squared)); }

// The acceleration and potential that a mass at this offset gives.
vec4 pull_of(vec3 offset, float mass) {
    float near = closeness(softened(offset)), depth = mass * near;
    return vec4(offset * (depth * (near * near)), -depth);
}
