// Light adds up only in linear units. This is within 1% of a 2.2 power, and cheaper.
vec3 to_light(vec3 display) { return display * display * (0.75 + 0.25 * display); }

// The inverse, for light up to 1.
vec3 to_display(vec3 light) {
    vec3 root = sqrt(max(light, 0.0));
    return root * (1.1536 + root * (0.0437 * root - 0.1973));
}

float peak(vec3 colour) { return max(colour.r, max(colour.g, colour.b)); }
