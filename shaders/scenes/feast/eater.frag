// A round, glassy creature with a grin. own: where it looks, how wide its mouth is, how wet it is, its crown.
#include "scenes/feast/sprite.glsl"

const float BODY = 0.5;
const vec3 GOLD = vec3(2.6, 1.5, 0.15);

vec4 with_mouth(vec4 picture, vec2 face, vec3 skin, float gape, float wet) {
    // A grin is a half ellipse that hangs from a curved lip. Soaked, it turns upside down.
    vec2 on = face - vec2(0.0, -0.05 - 0.2 * wet);
    on.y = (on.y - 0.7 * on.x * on.x * (1.0 - 2.0 * wet)) * (wet > 0.5 ? -1.0 : 1.0);
    vec2 size = mix(vec2(0.3, 0.04 + 0.28 * gape), vec2(0.18, 0.1), wet);
    float outside = max((length(on / size) - 1.0) * size.y, on.y);
    vec3 light = 0.015 * skin;
    float tongue = inside(length((on + vec2(0.0, size.y + 0.03)) * vec2(0.7, 1.0)) - 0.42 * size.y - 0.02);
    light = mix(light, vec3(1.3, 0.12, 0.2), tongue);
    vec2 tooth = abs(vec2(abs(on.x) - 0.06, on.y)) - vec2(0.025, 0.045);
    light = mix(light, vec3(3.0), inside(length(max(tooth, 0.0)) - 0.025) * (1.0 - wet));
    return over(picture, light, inside(outside));
}

vec4 with_eyes(vec4 picture, vec2 face, vec2 gaze, float wet) {
    vec2 on = face - vec2(face.x < 0.0 ? -0.165 : 0.165, 0.18);
    float white = inside(length(on * vec2(1.0, 0.88)) - 0.125);
    vec2 pupil = on - mix(0.05 * gaze, 0.06 * heading(TAU * cycle(0.6) * sign(face.x)), wet);
    vec3 light = mix(vec3(3.0), vec3(0.004), inside(length(pupil) - 0.07 + 0.025 * wet));
    light = mix(light, vec3(4.0), inside(length(pupil - vec2(-0.022, 0.028)) - 0.02));
    return over(picture, light, white);
}

vec4 with_crown(vec4 picture, vec2 body) {
    vec2 on = turned(body, heading(-0.15)) - vec2(0.0, BODY - 0.04);
    float spread = on.x / (1.0 + 0.9 * on.y), from_point = abs(fract(spread / 0.2 + 0.5) - 0.5) * 0.2;
    float outside = max(max(abs(spread) - 0.2, -on.y), 0.55 * (on.y - 0.3 + 1.5 * from_point));
    outside = min(outside, max(length(vec2(1.27 * from_point, on.y - 0.3)) - 0.04, abs(spread) - 0.3));
    return over(picture, GOLD * (0.5 + 4.0 * max(on.y, 0.0)), inside(outside));
}

void main() {
    skip_corners();
    vec2 gaze = heading(own.x);
    float wet = smoothstep(0.0, 0.15, own.z);
    vec2 body = turned(at, heading(0.35 * own.z * sin(TAU * cycle(0.5)) - 0.12 * gaze.x));
    float outside = length(body) - BODY;
    vec3 skin = to_light(colour.rgb);

    float edge = min(dot(body, body) / (BODY * BODY), 1.0);
    vec3 light = skin * (0.55 + 0.7 * dot(body, vec2(-0.4, 0.9))) + (2.4 * skin + 0.3) * pow(edge, 6.0);
    vec4 picture = over(vec4(skin * halo(outside, 0.12), 0.0), light, inside(outside));
    if (outside < 0.05 + pixel) {  // most of the quad is only halo
        vec2 face = body - vec2(0.085, 0.05) * gaze;
        picture = with_mouth(picture, face, skin, own.y, wet);
        picture = with_eyes(picture, face, gaze, wet);
    }
    if (own.w > 0.0) picture = with_crown(picture, body);
    painted = picture * colour.a;
}
