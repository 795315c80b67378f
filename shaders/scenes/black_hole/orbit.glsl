uniform float pace;  // the time in a tick

// A position and velocity a short `time` later, under the hole's pull and `stir`: drift, kick, drift.
vec4 orbited(vec4 motion, float time, vec2 stir) {
    vec2 halfway = motion.xy + 0.5 * time * motion.zw;
    float inverse = inversesqrt(dot(halfway, halfway) + 1e-5);
    vec2 velocity = motion.zw + time * (stir - halfway * inverse * inverse * inverse);
    return vec4(halfway + 0.5 * time * velocity, velocity);
}
