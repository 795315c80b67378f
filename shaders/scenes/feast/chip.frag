// A tortilla chip, toasted and salted. own: its angle, and any number that tells it from the others.
#include "scenes/feast/sprite.glsl"

void main() {
    skip_corners();
    vec2 on = turned(at, heading(-own.x));
    float kind = 900.0 * own.y;
    on += 0.022 * sin(6.0 * on.yx + kind);
    vec3 sides = vec3(on.y, dot(on, vec2(0.866, -0.5)), dot(on, vec2(-0.866, -0.5)));
    vec3 beyond = max(sides + 0.2, 0.0);  // a sum of powers rounds the corners
    beyond *= beyond * beyond;
    beyond *= beyond * beyond;
    float outside = pow(beyond.x + beyond.y + beyond.z + 1e-12, 1.0 / 9.0) - 0.53;

    vec3 gold = to_light(colour.rgb);
    painted = vec4(gold * vec3(0.9, 0.55, 0.4) * halo(outside, 0.1), 0.0);
    if (inside(outside) == 0.0) return;  // as most of the quad is

    float ridges = sin(26.0 * on.y + 1.5 * sin(7.0 * on.x + kind));
    vec2 grain = sin(vec2(31.0 * on.x + 3.0 * sin(17.0 * on.y + kind), 29.0 * on.y + 3.0 * sin(19.0 * on.x)));
    vec3 light = gold * (1.25 + 0.3 * ridges + 1.2 * dot(at, vec2(-0.5, 0.8)));
    light = mix(light, gold * vec3(0.6, 0.22, 0.1), smoothstep(0.72, 0.9, grain.x * grain.y));
    light += (gold + vec3(0.2, 0.35, 0.25)) * 2.5 * smoothstep(-0.06, 0.0, outside);
    painted = over(painted, light, inside(outside));
}
