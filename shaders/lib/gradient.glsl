// Four colours, evenly spaced as t runs from 0 to 1.
vec3 gradient(vec3 a, vec3 b, vec3 c, vec3 d, float t) {
    vec3 along = clamp(3.0 * t - vec3(0.0, 1.0, 2.0), 0.0, 1.0);
    return mix(mix(mix(a, b, along.x), c, along.y), d, along.z);
}

// From 0 up to 1 and back in one turn of `phase`, so that a gradient repeats without a seam.
float there_and_back(float phase) { return 1.0 - abs(2.0 * fract(phase) - 1.0); }
