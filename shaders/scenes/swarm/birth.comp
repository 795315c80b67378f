// Gives a range of runs their starting places and velocities.
layout(local_size_x = 256) in;
#include "lib/thread.glsl"
#include "lib/canvas.glsl"
#include "lib/players.glsl"
#include "scenes/swarm/cohorts.glsl"
#include "scenes/swarm/currents.glsl"
#include "scenes/swarm/picture.glsl"
#include "scenes/swarm/shapes.glsl"

writeonly buffer Particles { vec4 particles[]; };
uniform uvec2 born;  // the first of the chunk's runs to be born, and the one after the last

uint even_bits(uint n) {
    n &= 0x555555u;
    n = (n | n >> 1) & 0x333333u;
    n = (n | n >> 2) & 0x0f0f0fu;
    n = (n | n >> 4) & 0xff00ffu;
    return (n | n >> 8) & 0xfffu;
}

// The Z-order curve through the unit square.
vec2 on_square(float along, vec2 jitter) {
    uint code = uint(along * 16777216.0);
    return (vec2(even_bits(code), even_bits(code >> 1)) + jitter) / 4096.0;
}

// Draws the cohort together into swarm.threads strands along its length.
float threaded(float across) {
    if (swarm_threads == 0) return across;
    float strand = across * float(swarm_threads), within = 2.0 * fract(strand) - 1.0;
    within = sign(within) * pow(abs(within), 1.0 + 30.0 * swarm_thread_tightness * swarm_thread_tightness);
    return (floor(strand) + 0.5 + 0.5 * within) / float(swarm_threads);
}

// The velocity of a circular orbit round each player, blended by how hard each pulls.
vec2 orbiting(vec2 position) {
    vec3 sum = vec3(0.0, 0.0, 1e-20);
    for (int i = 0; i < player_count; i++) {
        vec2 toward = player_position(i) * WORLD - position;
        float squared = dot(toward, toward) + 1.0;
        float pull = min(swarm_pull / (squared + swarm_softening * swarm_softening), swarm_max_accel) * abs(player_strength(i));
        sum += pull / squared * vec3(-quarter_turn(direction_of(toward)) * sqrt(pull * sqrt(squared)), 1.0);
    }
    return sum.xy / sum.z;
}

void main() {
    uint run = born.x + thread_index();
    if (run >= born.y) return;
    Cohort cohort = cohort_of(first_run + run);
    uint shared_luck = hash(cohort.number, seed), own_luck = hash(first_run + run, shared_luck);
    vec4 phase = vec4(random2(shared_luck), random2(shared_luck));

    for (uint member = 0u; member < RUN; member++) {
        float along = along_cohort(cohort, float(member) + random(own_luck));
        vec2 uv = on_square(along, random2(own_luck));
        uv.y = threaded(uv.y);
        Start start = swarm_birth == SWARM_BIRTH_PICTURE
            ? Start(picture_place(along, random2(own_luck)), vec2(0.0, 1.0))
            : start_on_shape(uv, cohort.number, shared_luck);
        vec2 velocity = swarm_stir * currents(start.position, 1000.0, phase) + swarm_throw * start.outward;
        particles[slot_of(run, member)] = vec4(start.position, velocity + swarm_orbit * orbiting(start.position));
    }
}
