#include "lib/canvas.glsl"
#include "lib/frame.glsl"
#include "lib/maths.glsl"
#include "scenes/field/particle.glsl"
#include "scenes/field/plane.glsl"

// Where a particle is at the moment drawn.
vec2 shown_position(uint i) {
    vec2 velocity = particles[i].drift + particles[i].stride * heading(particles[i].heading);
    return wrapped(particles[i].position - lag * velocity);
}
