// Shares each particle between four cells of the mesh. The sums are integers, so none is lost in an overlap.
layout(local_size_x = 256) in;
#include "scenes/field/manners.glsl"
#include "scenes/field/particle.glsl"
#include "scenes/field/voices.glsl"

restrict buffer Deposits { uint deposits[]; };
uniform ivec2 mesh;
uniform float whole;  // what one particle deposits

void deposit(int layer, vec2 position, float amount, float carried) {
    for (int corner = 0; corner < 4; corner++) {
        float share;
        int cell = cell_near(position, mesh, corner, share);
        carried += share * amount;
        atomicAdd(deposits[2 * cell + layer], uint(carried));
        carried = fract(carried);
    }
}

void main() {
    uint i = thread_index();
    if (!is_particle(i)) return;
    vec2 position = particles[i].position;
    float amount = whole * presence_of(i), dither = golden(chunk.x + i);
    deposit(0, position, amount, dither);
#if SOCIAL
    vec2 focus = focus_of(position, particles[i].heading);
    if (particles[i].state != LEAVING) deposit(1, focus, amount, dither);
    if (particles[i].state == SPEAKING && particles[i].rumour != 0u) speak(focus, particles[i].rumour);
#endif
}
