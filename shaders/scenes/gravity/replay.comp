// Puts the bodies where they were between two stored frames.
layout(local_size_x = 256) in;
#include "scenes/gravity/bodies.glsl"

// As in the file: a row of x, of y and of z, and perhaps three of velocity.
restrict readonly buffer Earlier { float earlier[]; };
restrict readonly buffer Later { float later[]; };
uniform bool has_velocities;
uniform float gap;    // the time between them
uniform float share;  // of that, which has passed

#define ROWS(frame, at) vec3(frame[at], frame[at + body_count], frame[at + 2u * body_count])

void main() {
    uint slot = thread_index();
    if (slot >= body_count) return;
    uint id = motions[slot].id, speeds = has_velocities ? id + 3u * body_count : id;
    vec3 from = ROWS(earlier, id), to = ROWS(later, id), mean = (to - from) / gap;
    vec3 leaving = has_velocities ? ROWS(earlier, speeds) : mean;
    vec3 arriving = has_velocities ? ROWS(later, speeds) : mean;
    // A cubic follows an arc. For a body that went round and round between the frames it would fly wide.
    float trust = 1.0 - smoothstep(0.5, 1.5, length(leaving + arriving - 2.0 * mean) / (length(mean) + 1e-20));
    vec3 bow = gap * share * (1.0 - share) * mix(leaving - mean, mean - arriving, share);
    places[slot].xyz = mix(from, to, share) + trust * bow;
    motions[slot].velocity = mix(leaving, arriving, share);
}
