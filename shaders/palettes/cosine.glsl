// DiMo's published palette: three cosines, a third of a turn apart, weight three colours.
uniform vec3 colour_1 = vec3(1, 0, 0);  // The first of the three colours
uniform vec3 colour_2 = vec3(0, 1, 0);  // The second
uniform vec3 colour_3 = vec3(0, 0, 1);  // The third

vec3 palette(float phase) {
    vec3 weights = (cos(TAU * phase + vec3(1.76714, 3.92699, 5.89048)) + 1.0) / 2.0;
    return mat3(colour_1, colour_2, colour_3) * weights;
}
