// The colours of a soap film, round a ring that has no green or grey in it.
uniform vec3 colour_1 = vec3(0.1, 0.85, 0.95);  // The first of the four colours
uniform vec3 colour_2 = vec3(0.2, 0.25, 1);     // The second
uniform vec3 colour_3 = vec3(1, 0.15, 0.6);     // The third
uniform vec3 colour_4 = vec3(1, 0.75, 0.25);    // The fourth, which leads back to the first

vec3 palette(float phase) {
    vec4 weights = max(cos(TAU * (phase - vec4(0.0, 0.25, 0.5, 0.75))), 0.0);
    return mat4x3(colour_1, colour_2, colour_3, colour_4) * (weights * weights);
}
