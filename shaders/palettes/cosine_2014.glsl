// The weights of the last 2014 program, which overshoot and so give purer colours than cosine.glsl.
uniform vec3 colour_1 = vec3(1, 0, 0);    // The first of the three colours
uniform vec3 colour_2 = vec3(0, 1, 0);    // The second
uniform vec3 colour_3 = vec3(0, 0.5, 1);  // The third

vec3 palette(float phase) {
    vec3 weights = cos(TAU * phase + vec3(1.76714, 3.92699, 5.89048)) + 0.5;
    return mat3(colour_1, colour_2, colour_3) * weights;
}
