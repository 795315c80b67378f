// What acts on a particle by its place. New names here start with `law` or `air`: see FAMILIES in snippets.py.
#include "lib/air.glsl"
#include "lib/players.glsl"
#include "scenes/swarm/cohorts.glsl"
#include "scenes/swarm/currents.glsl"
#include "scenes/swarm/picture.glsl"

uniform float accel_cap;  // swarm.max_accel, as the explosions swell and drop it

// The 2014 law: each player pulls by the inverse square, up to a cap, and pushes inside its ring.
vec2 law_pull(vec2 position, float luck) {
    float eagerness = swarm_pull * (1.0 - swarm_variation * luck);
    float softening = swarm_softening * swarm_softening, ring = swarm_ring * swarm_ring;
    vec2 sum = vec2(0.0);
    FOR_EACH_PLAYER(i) {
        vec2 toward = player_position(i) * WORLD - position;
        float squared = dot(toward, toward) + 1e-12;
        float size = min(eagerness / (squared + softening), accel_cap) * player_strength(i);
        sum += toward * ((squared < ring ? -size : size) * inversesqrt(squared));
    }
    return sum + swarm_swirl * quarter_turn(sum);
}

// A moving player drags what is near it along.
vec2 law_wake(vec2 position) {
    const float REACH = 170.0;
    vec2 from = position / REACH, sum = vec2(0.0);
    FOR_EACH_PLAYER(i) {
        vec2 offset = player_position(i) * (WORLD / REACH) - from;
        float nearness = clamp(1.0 - offset.x * offset.x - offset.y * offset.y, 0.0, 1.0);
        float presence = player_presence(i) * (player_is_ghost(i) ? picture_calm * picture_calm : 1.0);
        sum += player_velocity(i) * (nearness * nearness * presence);
    }
    return sum * (0.05 * WORLD * swarm_wake);
}

// The phase of swarm.turbulence's currents.
vec4 air_weather() { return vec4(cycle(19.0), -cycle(23.0), cycle(13.0), -cycle(11.0)); }

bool law_pushes() { return swarm_wake > 0.0 || swarm_turbulence > 0.0; }

// What is added to every force.
vec2 law_push(vec2 position, vec4 weather) {
    vec2 push = vec2(0.0);
    if (swarm_wake > 0.0) push += law_wake(position);
    if (swarm_turbulence > 0.0) {
        push += swarm_turbulence * picture_calm * currents(position, swarm_turbulence_size, weather);
    }
    return push;
}

vec2 air_in_world(vec2 position) { return air(position / WORLD) * WORLD; }

// How far the air takes a particle in each of `duration` ticks. This is on top of its own velocity, so the
// look's law and colours hold in any gale. It is read half way along, or eddies would fling their particles out.
vec2 air_drift_at(vec2 position, float duration) {
    return air_in_world(position + 0.5 * duration * air_in_world(position));
}

// The same for the swarm itself.
vec2 law_drift(vec2 position, float duration) { return swarm_carry * air_drift_at(position, swarm_carry * duration); }
