// The polar random walk: a uniform random turn, then a uniform random step.
#include "lib/frame.glsl"
#include "lib/gradient.glsl"
#include "lib/maths.glsl"
#include "lib/random.glsl"
#include "scenes/field/plane.glsl"

// A phase, in turns, that changes smoothly over the plane and slowly in time.
float shared_luck(vec2 position) {
    vec2 waves = TAU * max(round(world / field_accord_size), 1.0) * position / world;
    vec3 weather = TAU * (vec3(cycle(47.0), -cycle(61.0), cycle(37.0)) + fraction(hash(seed)));
    vec2 slow = sin(TAU * position.yx / world.yx + weather.zx);
    return 0.2 * (sin(waves.x + 1.5 * slow.x + weather.x) + sin(waves.y + 1.5 * slow.y + weather.y))
        + 0.2 * slow.x * slow.y;
}

// Whatever is added to a uniform phase, it stays uniform. So each walk is exactly as random with accord as
// without, yet neighbours that face alike turn alike, and fall into step.
float random_turn(vec2 position, float facing, uint now, inout uint luck) {
    float common_phase = fraction(hash(now, ~seed)) + facing / TAU - shared_luck(position);
    return radians(field_turn) * (2.0 * there_and_back(common_phase + (1.0 - field_accord) * random(luck)) - 1.0);
}

float random_step(inout uint luck) { return field_step * (1.0 + field_step_spread * (2.0 * random(luck) - 1.0)); }
