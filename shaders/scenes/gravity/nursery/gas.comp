// Moves the sown gas with the air and round the galaxies, and lays its two glows on the map of dust.
layout(local_size_x = 128) in;
#include "scenes/gravity/draw/columns.glsl"
#include "scenes/gravity/draw/discs.glsl"
#include "scenes/gravity/draw/seen.glsl"
#include "scenes/gravity/nursery/life.glsl"

uniform float pace;  // the time in a tick

const float GLOW = 0.5;  // light times breadth

// How the stars seen at a place are moving, were they in flat discs.
vec2 current_at(vec2 place) {
    vec3 sum = vec3(0.0);
    for (int galaxy = 0; galaxy < 2; galaxy++) {
        vec2 offset = place - to_view(core_position(galaxy) - view_centre).xy;
        vec3 spin = to_view(spins[galaxy]), arm = in_disc(offset, spin);
        float squared = dot(arm, arm) + 0.02;
        vec3 velocity = cross(spin, arm) * inversesqrt(squared) + to_view(core_velocity(galaxy));
        sum += vec3(velocity.xy, 1.0) / (squared * squared);
    }
    return pace * sum.xy / (sum.z + 0.1);
}

void main() {
    uint rank = thread_index(), slot = mote_slot(rank);
    if (rank >= mote_ring.z) return;
    Mote mote = motes[slot];  // NVIDIA will not hand a buffer's own struct to a function
    mote = carried(mote, current_at(mote.place), 3.0);
    motes[slot] = mote;
    float left = 1.0 - lived(mote), cells_across = 0.5 * float(map_size.y);
    float amount = GLOW * gravity_starbirth * mote.weight * mote_length * cells_across * cells_across
        * left * left * left * mote_room(rank);
    // The hottest gas shines with the colour of oxygen, and cools to that of hydrogen.
    float heat = smoothstep(0.0, 0.7, mote.shade + 1.2 * exp(-mote.age / 5.0) - 0.5 * lived(mote));
    lay(mote.place, min(amount, 50.0) * vec4(0.0, 0.0, 1.0 - heat, heat));
}
