#include "render/texel.glsl"
#include "lib/paint.glsl"

void main() { paint(this_texel(), vec3(0.0), 0.0); }
