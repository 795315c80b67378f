// Gives a particle the colour that its body is drawn in, and adds that to the tint of the field round it.
layout(local_size_x = 64) in;
#include "scenes/field/colouring.glsl"
#include "scenes/field/shown.glsl"

restrict buffer Tints { uint tints[]; };
uniform ivec2 tint_grid;

void main() {
    uint i = thread_index();
    if (!is_particle(i)) return;
    Particle p = particles[i];
    // Easing the colour keeps a jostled particle from flickering.
    vec4 before = unpackUnorm4x8(p.colour);
    vec3 eased = mix(sqrt(light_of(p, i)), before.rgb, before.a * exp(-elapsed / 10.0));
    particles[i].colour = packUnorm4x8(vec4(eased, 1.0));
    for (int corner = 0; corner < 4; corner++) {
        float share;
        int cell = cell_near(shown_position(p), tint_grid, corner, share);
        uvec4 amount = uvec4(vec4(eased * eased, 1.0) * share * presence_of(i) * 4096.0);
        for (int channel = 0; channel < 4; channel++) atomicAdd(tints[4 * cell + channel], amount[channel]);
    }
}
