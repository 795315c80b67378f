layout(local_size_x = 64) in;
#include "air/sown.glsl"
#include "lib/maths.glsl"
#include "lib/thread.glsl"
#include "scenes/swarm/cohorts.glsl"
#include "scenes/swarm/spray.glsl"
#include "scenes/swarm/spray_shapes.glsl"

void main() {
    if (thread_index() >= sowing_total) return;
    Sown on = sown(thread_index());
    uint slot = mote_slot(sowing_total - 1u - thread_index());
    Droplet droplet = droplet_at(on.way, 2.0 * golden(slot) - 1.0, hash(slot, tick));
    vec2 offset = turned(droplet.offset, on.direction) * spray_width;
    vec2 velocity = spray_throw * turned(droplet.outward, on.direction);
    vec2 position = WORLD * (on.place + droplet.along * on.direction) + velocity * (1.0 - on.share) * float(ticks);
    motes[slot] = Mote(position + 0.3 * offset, velocity, -on.share * float(ticks), packHalf2x16(0.7 * offset),
        packHalf2x16(vec2(on.weight * droplet.weight, droplet.shade)), on.colour);
}
