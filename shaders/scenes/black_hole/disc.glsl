// The disc is a ring buffer of cohorts, one born each tick, and each cohort is shared between several streams.
// Any number of the first particles is a fair sample of the whole, so the count can change unseen.
#include "lib/thread.glsl"
#include "scenes/black_hole/orbit.glsl"
#include "scenes/black_hole/stirring.glsl"

const uint COHORTS = 2048u, STREAMS = 12u;  // as in disc.py

restrict buffer Particles { vec4 particles[]; };  // position and velocity
uniform uvec2 chunk;  // the number of its first particle, and how many it holds
uniform sampler2D stirring;
uniform uint newest;  // the cohort born last

uint cohort_of(uint number) { return number % COHORTS; }
uint stream_of(uint number) { return (number / COHORTS + cohort_of(number)) % STREAMS; }
// Of the two images that say what a stream of a cohort is made of. See birth.comp.
ivec2 entry_of(uint number) { return ivec2(cohort_of(number), number / COHORTS % STREAMS); }
float age_of(uint cohort) { return float((newest - cohort) % COHORTS); }

// The share of its velocity that dust loses in a tick. In a lifetime it sinks from the disc's edge to the hole.
float drag() { return 0.5 * log(max(black_hole_disc_size / black_hole_size, 2.0)) / float(COHORTS); }

vec2 stir_at(vec4 motion) { return textureLod(stirring, to_stirring(motion.xy), 0.0).xy; }

bool is_swallowed(vec4 motion) { return dot(motion.xy, motion.xy) < 0.64 * black_hole_size * black_hole_size; }

vec4 sunk(vec4 motion, float elapsed_ticks, vec2 stir) {
    return is_swallowed(motion) ? motion : orbited(motion, elapsed_ticks * pace, stir - motion.zw * drag() / pace);
}
