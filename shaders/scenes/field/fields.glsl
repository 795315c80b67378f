// The two shared fields. Each holds the vector sum (xy), the sum of sizes (z) and the potential (w).
#include "lib/cubic.glsl"
#include "lib/maths.glsl"
#include "lib/palette.glsl"
#include "scenes/field/plane.glsl"

uniform sampler2D repulsion;   // laid down round each particle
uniform sampler2D attraction;  // laid down round the spot that each one faces

vec3 palette_round(vec2 direction) { return palette_light(atan(direction.y, direction.x + 1e-9) / TAU); }

vec4 repulsion_at(vec2 position) { return cubic(repulsion, to_uv(position)); }
vec4 attraction_at(vec2 position) { return cubic(attraction, to_uv(position)); }
