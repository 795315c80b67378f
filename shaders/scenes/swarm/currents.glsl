#include "lib/maths.glsl"

// A smooth flow that neither gathers nor thins what it carries: four shear waves, the longest `size` units long.
// Each whole turn of `phase` brings the same flow back.
vec2 currents(vec2 position, float size, vec4 phase) {
    const vec2 A = vec2(0.94, 0.34), B = vec2(-0.5, 0.87), C = vec2(0.17, 0.98), D = vec2(0.82, -0.57);
    vec4 along = vec4(dot(position, A), dot(position, B), dot(position, C), dot(position, D));
    vec4 push = sin(TAU * (along * vec4(1.0, 1.5, 2.2, 3.3) / size + phase)) * vec4(0.8, 0.65, 0.45, 0.3);
    return quarter_turn(A * push.x + B * push.y + C * push.z + D * push.w);
}
