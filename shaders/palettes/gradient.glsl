// Through four colours in half a turn, and back.
uniform vec3 colour_1 = vec3(0.1, 0.15, 0.7);  // The colour at rest
uniform vec3 colour_2 = vec3(0.7, 0.15, 0.8);  // The second
uniform vec3 colour_3 = vec3(1, 0.45, 0.2);    // The third
uniform vec3 colour_4 = vec3(1, 0.9, 0.6);     // The colour at half a turn

vec3 palette(float phase) {
    return gradient(colour_1, colour_2, colour_3, colour_4, there_and_back(phase));
}
