// A ring of motes that players have sown, and that the air carries. Places are in a Player's units.
#include "air/ring.glsl"
#include "lib/air.glsl"
#include "lib/colour.glsl"
#include "lib/frame.glsl"
#include "lib/thread.glsl"

struct Mote {
    vec2 place;
    vec2 opening;  // how far it has still to move out from the hand
    float age;     // in ticks
    float weight;  // of its light
    float shade;   // for the scene to colour it by
    uint colour;   // its player's
};

restrict buffer Motes { Mote motes[]; };

// The oldest fade before they are overwritten.
float mote_room(uint rank) { return smoothstep(0.0, 0.5, 1.0 - float(rank) / float(mote_ring.x)); }

vec3 sower_light(Mote mote) { return to_light(unpackUnorm4x8(mote.colour).rgb); }

// Brings a mote to this frame. `current` is the scene's own flow there, in units a tick.
Mote carried(Mote mote, vec2 current, float opening_ticks) {
    float duration = elapsed + min(mote.age, 0.0);
    vec2 opened = mote.opening * (1.0 - exp(-duration / opening_ticks));
    // Read half way along, or eddies would fling their motes out.
    mote.place += opened + duration * (current + air(mote.place + 0.5 * duration * air(mote.place)));
    mote.opening -= opened;
    mote.age += elapsed;
    return mote;
}
