// From exposed light to light that a screen can give.
#include "lib/colour.glsl"

// Overlapping colours sum to grey. This takes grey out, and leaves colours that have little of it alone.
vec3 vivid(vec3 light) {
    float top = peak(light) + 1e-9, grey = min(light.r, min(light.g, light.b));
    float removed = grey * look_vividness * 0.9 * min(4.0 * grey / top, 1.0);
    return (light - removed) * top / (top - removed);
}

// Curves act on the brightest channel and scale the others with it, which keeps the hue.
// Film alone takes each channel apart, so that a bright red burns to orange and yellow.
vec3 toned(vec3 light) {
    float top = peak(light) + 1e-9;
    if (look_curve == LOOK_CURVE_FILM) return 1.0 - exp(-1.2 * light);
    if (look_curve == LOOK_CURVE_LINEAR) return light / max(top, 1.0);
    if (look_curve == LOOK_CURVE_REINHARD) {
        return light / top * min(top * (1.0 + top / (look_white * look_white)) / (1.0 + top), 1.0);
    }
    float whiteness = top * top / (top * top + look_white * look_white);
    return mix(light / top, vec3(1.0), 0.85 * whiteness) * top * inversesqrt(1.0 + top * top);
}
