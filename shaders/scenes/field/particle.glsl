// The particles, and the wrapping plane that they live on. Its unit is 1/840 of the screen's height.
#include "lib/thread.glsl"

// The columns in field.py follow this order.
struct Particle {
    vec2 position;
    vec2 drift;    // the velocity that fields and players have given it
    float heading;
    float stride;  // the length of its last step
    uint state;
    uint rumour;   // see rumour.glsl
    vec2 bearing;  // the way that it has faced of late, which is steadier to draw by
    float thrill;  // from 0 to 1: it has just been stirred, or heard news
    float voice;   // from 0 to 1: it is speaking
    float poise;   // from 0 to 1: it is in company
    uint colour;
};

restrict buffer Particles { Particle particles[]; };
uniform uvec2 chunk;     // the number of its first particle, and how many it holds
uniform uint settled;    // particles from this number on are arriving or leaving,
uniform float presence;  // and are this much here

bool is_particle(uint i) { return i < chunk.y; }

float presence_of(uint i) { return chunk.x + i < settled ? 1.0 : presence; }
