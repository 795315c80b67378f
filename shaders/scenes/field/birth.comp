// Fills a chunk. A particle keeps the state that it had; a newcomer starts anywhere, or as another's twin.
layout(local_size_x = 256) in;
#include "lib/frame.glsl"
#include "lib/maths.glsl"
#include "lib/random.glsl"
#include "scenes/field/particle.glsl"
#include "scenes/field/plane.glsl"
#include "scenes/field/walk.glsl"

readonly buffer OldParticles { Particle old_particles[]; };
uniform uvec2 old_chunk;
uniform uint old_count;
uniform bool has_twins;

void main() {
    uint i = thread_index(), number = chunk.x + i, luck = hash(number, seed);
    if (!is_particle(i)) return;
    if (number < old_count || has_twins) {
        uint old = number % old_count - old_chunk.x;
        if (old >= old_chunk.y) return;
        Particle p = old_particles[old];
        if (number >= old_count) p.position = wrapped(p.position + random2(luck) - 0.5);
        particles[i] = p;
    } else {
        vec2 position = (random2(luck) - 0.5) * world;
        // With accord they start as if they had walked together for a while already.
        for (int leg = 0; leg < 12; leg++) position += 30.0 * field_accord * heading(TAU * shared_luck(position));
        position = wrapped(position);
        float facing = TAU * fract(shared_luck(position) + (1.0 - field_accord) * random(luck));
        particles[i] = Particle(position, vec2(0.0), facing, 0.0, 0u, 0u, heading(facing), 0.0, 0.0, 0.0, 0u);
    }
}
