// The spray: particles that moving players shed.
#include "air/ring.glsl"

struct Mote {
    vec2 position, velocity;
    float age;     // in ticks, from the end of the last frame
    uint opening;  // two halves: how far it moves out from the hand in its first moments
    uint looks;    // two halves: its weight and its shade
    uint colour;   // its player's
};

restrict buffer Motes { Mote motes[]; };
