// The whole of a shader that sows motes, but for shape(), which a scene writes after including this.
layout(local_size_x = 64) in;
#include "air/motes.glsl"
#include "air/sown.glsl"
#include "lib/maths.glsl"
#include "lib/random.glsl"

// Sets a mote's place, opening, weight and shade, with x along the path from the hand, and y across it.
// `way` is how far the player has travelled in all, and `across` runs from -1 to 1.
void shape(inout Mote mote, float way, float across, uint slot);

void main() {
    uint number = thread_index();
    if (number >= sowing_total) return;
    Sown on = sown(number);
    uint slot = mote_slot(sowing_total - 1u - number);
    Mote mote = Mote(vec2(0.0), vec2(0.0), -on.share * elapsed, 1.0, 0.0, on.colour);
    shape(mote, on.way, 2.0 * golden(slot) - 1.0, slot);
    mote.place = on.place + turned(mote.place, on.direction);
    mote.opening = turned(mote.opening, on.direction);
    mote.weight *= on.weight;
    motes[slot] = mote;
}
