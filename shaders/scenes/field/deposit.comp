// Shares each particle between SPAN x SPAN cells of the mesh. The sums are integers, so none is lost in an overlap.
layout(local_size_x = 256) in;
#include "scenes/field/manners.glsl"
#include "scenes/field/particle.glsl"
#include "scenes/field/voices.glsl"

restrict buffer Deposits { uint deposits[]; };
uniform ivec2 mesh;
uniform float whole;  // what one particle deposits

// A linear or cubic B-spline.
vec2 shares(vec2 away) {
    vec2 near = max(1.0 - abs(away), 0.0), far = 2.0 - abs(away);
    return SPAN == 2 ? near : (far * far * far - 4.0 * near * near * near) / 6.0;
}

void deposit(int layer, vec2 position, float amount, float carried) {
    vec2 at = fract(to_uv(position)) * vec2(mesh) - 0.5;
    for (int i = 0; i < SPAN * SPAN; i++) {
        ivec2 cell = ivec2(floor(at)) + ivec2(i % SPAN, i / SPAN) + 1 - SPAN / 2;
        vec2 share = shares(vec2(cell) - at);
        carried += share.x * share.y * amount;
        cell &= mesh - 1;
        atomicAdd(deposits[2 * (cell.y * mesh.x + cell.x) + layer], uint(carried));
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
