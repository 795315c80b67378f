// A few of the bodies, evenly spread over the ids.
#include "scenes/gravity/origin.glsl"

struct Member { vec4 place; vec3 velocity; uint id; vec4 pull; vec4 origin; };

restrict buffer Sample { Member members[]; };
uniform uint sample_count;
