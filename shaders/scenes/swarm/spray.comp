// Steps and draws the spray.
layout(local_size_x = 128) in;
#include "lib/thread.glsl"
#include "lib/splat.glsl"
#include "lib/colour.glsl"
#include "lib/palette.glsl"
#include "lib/quick_reading.glsl"
#include "scenes/swarm/copies.glsl"
#include "scenes/swarm/law.glsl"
#include "scenes/swarm/spray.glsl"

const float OPENING_TICKS = 3.5;

uniform uint newcomers;  // sown in this frame
uniform float mote_light;
uniform float shutter;

Mote quick_mote(uint slot) {
#if ON_CPU
    vec4 motion = uintBitsToFloat(quick_read(2u * slot));
    uvec4 rest = quick_read(2u * slot + 1u);
    return Mote(motion.xy, motion.zw, uintBitsToFloat(rest.x), rest.y, rest.z, rest.w);
#else
    return motes[slot];
#endif
}

void main() {
    uint rank = thread_index(), slot = mote_slot(min(rank, mote_ring.z - 1u));
    bool is_alive = rank < mote_ring.z;  // with no early return, llvmpipe reads uniforms more quickly
    Mote mote = quick_mote(slot);
    float duration = float(ticks) + min(mote.age, 0.0), life = 60.0 * spray_lifetime, luck = luck_of(0u, slot);
    mote.age = max(mote.age, 0.0);
    vec2 opened = unpackHalf2x16(mote.opening) * exp(-mote.age / OPENING_TICKS) * (1.0 - exp(-duration / OPENING_TICKS));
    float weight = unpackHalf2x16(mote.looks).x, shade = unpackHalf2x16(mote.looks).y;
    mote.age += duration;

    float age = min(mote.age / life, 1.0);
    Particle p = Particle(mote.position + opened, mote.velocity, picture_place(luck, luck), age, luck);
    vec2 drift = air_drift_at(p.position, duration);
    p.position += drift * duration;
    life += law_primer(p);
    int done = 0;
    if (ticks > 0 && rank >= newcomers) do move(p, spray_obeys * acceleration_of(p, air_weather()));
    while (++done < ticks);
    if (ticks > 0 && is_alive) motes[slot] = Mote(p.position, p.velocity, mote.age, mote.opening, mote.looks, mote.colour);

    float tint = smoothstep(0.0, 1.0, 2.0 * spray_tint - shade);  // so that some strands take it before others
    vec3 own = palette_light(spray_colour + spray_colour_spread * (shade + age));
    vec3 light = mix(own, to_light(unpackUnorm4x8(mote.colour).rgb), tint);
    float youth = (1.0 - age) * (1.0 - age);
    light = mix(light, vec3(peak(light)), spray_heat * youth * youth);
    float fade = youth * smoothstep(0.0, 0.4, 1.0 - float(rank) / float(mote_ring.x));
    uint frame_luck = hash(hash(slot) + tick + floatBitsToUint(lag));
    // Half of it is drawn where the hand is, and the rest shared among the symmetry's copies.
    mat2 to_canvas = world_to_pixels(max(2.0 * luck - 1.0, 0.0));
    vec2 position = p.position - (p.velocity + drift) * (lag + shutter * fraction(frame_luck));
    if (is_alive) splat(to_pixels(vec2(0.0)) + to_canvas * position, light * (mote_light * weight * fade), fraction(frame_luck << 16));
}
