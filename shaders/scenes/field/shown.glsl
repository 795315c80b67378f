#include "lib/canvas.glsl"
#include "lib/frame.glsl"
#include "lib/maths.glsl"
#include "scenes/field/particle.glsl"
#include "scenes/field/plane.glsl"

// Where a particle is at the moment drawn.
vec2 shown_position(Particle p) {
    vec2 velocity = p.drift + p.stride * heading(p.heading);
    return wrapped(p.position - lag * velocity);
}
