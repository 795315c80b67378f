// Each player as a bright bead in a halo of its own colour. A ghost is fainter; one that repels is hollow.
#include "lib/colour.glsl"
#include "lib/players.glsl"
#include "render/paper.glsl"

const float REACH = 80.0;  // squared, in beads

uint glows_near;  // a bit for each player

// Call once, before drawing glows at this place or within `margin` of it.
void find_glows(vec2 place, float margin) {
    float reach = sqrt(REACH) * 0.038 + margin;
    glows_near = 0u;
    FOR_EACH_PLAYER(i) {
        vec2 offset = place - player_position(i);
        if (dot(offset, offset) < reach * reach) glows_near |= 1u << i;
    }
}

// Takes the next player off `left`. With none left it gives a share of 0: llvmpipe may run a loop once more.
int next_glow(inout uint left, out float share) {
    int i = max(findLSB(left), 0);
    share = float(left != 0u);
    left &= left - 1u;
    return i;
}

// Squared, in beads.
float distance_to_glow(int i, vec2 place) {
    vec2 offset = (place - player_position(i)) / (player_is_ghost(i) ? 0.024 : 0.038);
    return dot(offset, offset);
}

float glow_of(int i) { return look_glow * player_presence(i) * (player_is_ghost(i) ? look_ghost_glow : 1.0); }

vec3 with_glows(vec3 light, vec2 place) {
    uint left = glows_near;
    do {
        float share;
        int i = next_glow(left, share);
        float squared = distance_to_glow(i, place), amount = share * glow_of(i);
        float reach = max(1.0 - squared / REACH, 0.0);
        float halo = reach * reach / (1.0 + squared);
        float from_bead = player_strength(i) < 0.0 ? 4.0 * (squared - 1.0) * (squared - 1.0) : 5.0 * squared;
        float bead = 1.0 / (1.0 + from_bead * from_bead * from_bead);
        // The halo also veils what is behind it, so that its colour shows in the brightest core.
        float veil = min(amount * halo * 2.4, 1.0);
        light = light * (1.0 - veil) + amount * (to_light(player_colour(i)) * halo * 1.2 + 0.7 * bead);
    } while (left != 0u);
    return light;
}

// On paper it is a drop of ink that has bled, in a place that the other pigments have left clear.
vec3 with_blots(vec3 taken, vec2 place, float tooth) {
    uint left = glows_near;
    do {
        float share;
        int i = next_glow(left, share);
        float squared = distance_to_glow(i, place) * (1.0 + 0.35 * tooth), amount = share * min(glow_of(i), 1.5);
        float reach = max(1.0 - 4.0 * squared / REACH, 0.0), halo = reach * reach / (1.0 + 0.5 * squared);
        float from_drop = player_strength(i) < 0.0 ? 4.0 * (squared - 1.0) * (squared - 1.0) : 2.2 * squared;
        float drop = 1.0 - smoothstep(0.7, 1.2, from_drop);
        taken *= 1.0 - min(amount * halo * 2.4, 1.0);
        taken += amount * absorbance(player_colour(i)) * (0.45 * halo + 1.6 * drop);
    } while (left != 0u);
    return taken;
}
