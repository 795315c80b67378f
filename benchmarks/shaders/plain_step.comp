// The usual way, part one: the swarm's own law, with the light left in a buffer for GL_POINTS.
layout(local_size_x = 256) in;
#include "lib/thread.glsl"
#include "scenes/swarm/cohorts.glsl"
#include "scenes/swarm/picture.glsl"
#include "scenes/swarm/law.glsl"
#include "scenes/swarm/colouring.glsl"

restrict buffer Particles { vec4 particles[]; };
writeonly buffer Lights { vec4 lights[]; };
uniform uint chunk_count;

void main() {
    uint i = thread_index();
    if (i >= chunk_count) return;
    Particle p = Particle(particles[i].xy, particles[i].zw, vec2(0.0), 0.5, 0.0);
    vec2 acceleration = acceleration_of(p, vec4(0.0));
    move(p, acceleration);
    particles[i] = vec4(p.position, p.velocity);
    lights[i] = vec4(light_of(p, acceleration, 0.0, 0.0), 1.0);
}
