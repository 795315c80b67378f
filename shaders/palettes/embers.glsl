// From cold to gold in half a turn, and back.
vec3 palette(float phase) {
    float heat = there_and_back(phase);
    vec3 rose = vec3(1.0, 0.22, 0.45);
    vec3 cold = gradient(vec3(0.05, 0.6, 0.75), vec3(0.15, 0.3, 1.0), vec3(0.55, 0.2, 0.95), rose, 2.0 * heat);
    vec3 hot = gradient(rose, vec3(1.0, 0.45, 0.12), vec3(1.0, 0.65, 0.22), vec3(1.0, 0.8, 0.45), 2.0 * heat - 1.0);
    return heat < 0.5 ? cold : hot;
}
