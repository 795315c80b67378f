// Once round: blue, teal, mint, gold, rose, violet and back to blue.
vec3 palette(float phase) {
    vec3 blue = vec3(0.12, 0.3, 1.0), gold = vec3(1.0, 0.72, 0.25);
    vec3 cool = gradient(blue, vec3(0.0, 0.65, 0.95), vec3(0.1, 0.9, 0.7), gold, 2.0 * phase);
    vec3 warm = gradient(gold, vec3(1.0, 0.25, 0.45), vec3(0.55, 0.2, 1.0), blue, 2.0 * phase - 1.0);
    return phase < 0.5 ? cool : warm;
}
