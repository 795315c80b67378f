uniform sampler2D palette_strip;

// The linear light of the look's palette. It repeats with every whole turn of `phase`.
vec3 palette_light(float phase) {
    return texelFetch(palette_strip, ivec2(int(floor(phase * 1024.0)) & 1023, 0), 0).rgb;
}
