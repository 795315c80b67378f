// Steps the particles and splats them, in one pass over memory.
#ifdef IS_CHARTED
#pragma optionNV(unroll none)  // unrolled, the loop over ticks takes so many registers that a frame is a third slower
#endif
layout(local_size_x = 256) in;
#include "lib/thread.glsl"
#include "lib/group_splat.glsl"
#include "lib/quick_reading.glsl"
#include "scenes/swarm/cohorts.glsl"
#include "scenes/swarm/copies.glsl"
#include "scenes/swarm/picture.glsl"
#include "scenes/swarm/law.glsl"
#include "scenes/swarm/airborne.glsl"
#include "scenes/swarm/bodies.glsl"
#include "scenes/swarm/colouring.glsl"

restrict buffer Particles { vec4 particles[]; };
uniform uint chunk_count;
uniform float shutter;       // the share of a tick that motion is blurred over
uniform float shutter_step;  // how much later in it each member of a run is drawn
uniform float star_odds;     // that a run is led by a star
uniform float star_light;    // of an average star, in particles

float fade_at(float age) {
    if (swarm_lifetime == 0.0) return 1.0;
    return smoothstep(0.0, swarm_fade_in, age) * smoothstep(0.0, swarm_fade_out, 1.0 - age);
}

// How many particles' light the run's first member has. A few stars are much brighter than the rest.
float leader_weight(uint run_luck) {
    float rank = float(hash(run_luck)) / 4294967296.0 / star_odds;
    return rank < 1.0 ? 1.0 + star_light * 5.0 * rank * rank * rank * rank : 1.0;
}

vec4 quick_state(uint slot) {
#if ON_CPU
    return uintBitsToFloat(quick_read(slot));
#else
    return particles[slot];
#endif
}

// What a run's members have in common.
uint run;
Cohort cohort;
mat2 to_canvas;
vec4 weather;
float fade, moment, dither;
vec4 fetched;  // the next member's state, asked for early to hide the wait

// Neighbours often land in one pixel. Their light is held here, so that they share one atomic.
uint held_cell = NO_CELL;
vec3 held_light = vec3(0.0);

void step_and_draw(uint member, float weight) {
    uint slot = slot_of(thread_index(), member);
    vec4 state = fetched;
    if (member + 1u < RUN) fetched = quick_state(slot + LANES);
    float luck = luck_of(run, member), along = along_cohort(cohort, float(member) + luck);
    Particle p = Particle(state.xy, state.zw, picture_place(along, luck), cohort.age, luck);

    vec2 acceleration, drift = vec2(0.0);
#if defined(AIR_CARRIES) && !defined(IS_CHARTED)
    drift = law_drift(p.position, float(ticks));
    p.position += drift * float(ticks);
#endif
    int done = 0;
    do {  // once even with no tick to step, since the colour needs the acceleration
        acceleration = acceleration_of(p, weather);
#ifdef IS_CHARTED
        drift = chart_read(chart_pulls, p.position).zw;
        if (ticks > 0) p.position += drift;
#endif
        if (ticks > 0) move(p, acceleration);
#ifdef BODY_MOVES
        if (ticks > 0) body_meet(p);
#endif
    } while (++done < ticks);
    if (ticks > 0) particles[slot] = vec4(p.position, p.velocity);

    moment = fract(moment + shutter_step);
    vec2 pixels = to_pixels(vec2(0.0)) + to_canvas * (p.position - (p.velocity + drift) * (lag + shutter * moment));
#ifdef BODY_LIGHTS
    float from_outline = body_distance(to_place(pixels)) * WORLD;
    pixels += to_canvas * body_raising(from_outline);
#endif
    uint cell = cell_at(pixels);
    if (cell != held_cell) {
        group_splat_cell(held_cell, held_light * fade, dither);
        held_cell = cell;
        held_light = vec3(0.0);
    }
    if (slot >= chunk_count) weight = 0.0;  // a chunk's last runs reach into its padding
    vec3 light = light_of(p, acceleration, along, golden(cohort.number) - 0.5);
#ifdef BODY_LIGHTS
    light = body_lit(light, from_outline);
#endif
#ifdef AIR_LIGHTS
    light = air_lit(light, to_place(pixels));
#endif
    held_light += weight * light;
}

void step_and_draw_run() {
    fetched = quick_state(slot_of(thread_index(), 0u));
    run = first_run + thread_index();
    uint run_luck = hash(run), frame_luck = hash(run_luck + tick + floatBitsToUint(lag));
    cohort = cohort_of(run);
    to_canvas = world_to_pixels(golden(run));  // each run is drawn in one copy, so that the copies cost nothing
    weather = air_weather();
    fade = fade_at(cohort.age);
    moment = fraction(frame_luck);
    dither = fraction(frame_luck << 16);

    // With the leader outside the loop, llvmpipe reads each uniform once for the whole run.
    dither += law_primer(Particle(fetched.xy, fetched.zw, vec2(0.0), 0.0, 0.0));
    step_and_draw(0u, leader_weight(run_luck));
    uint member = 1u;
    do step_and_draw(member, 1.0);
    while (++member < RUN);
    group_splat_cell(held_cell, held_light * fade, dither);
}

void main() {
    open_group_splats();
#if !ON_CPU  // where any branch makes uniforms slow to read, and a chunk's padding fills its last group
    if (slot_of(thread_index(), 0u) < chunk_count)
#endif
    step_and_draw_run();
    close_group_splats();
}
