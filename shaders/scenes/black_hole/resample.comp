// Fills a chunk of a disc of another size. A newcomer starts beside an old member of its cohort and stream.
layout(local_size_x = 256) in;
#include "lib/random.glsl"
#include "scenes/black_hole/disc.glsl"

restrict readonly buffer OldParticles { vec4 old_particles[]; };
uniform uvec2 old_chunk;
uniform uint old_count;

void main() {
    uint number = chunk.x + thread_index(), luck = number;
    uint twins = old_count - old_count % (COHORTS * STREAMS);
    uint old = (number < old_count || twins == 0u ? number : number % twins) - old_chunk.x;
    if (thread_index() >= chunk.y || old >= old_chunk.y) return;
    vec2 nudge = number < old_count ? vec2(0.0) : 0.002 * (random2(luck) - 0.5);
    particles[thread_index()] = old_particles[old] + vec4(nudge, 0.0, 0.0);
}
