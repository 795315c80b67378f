// The next level of the pyramid.
#include "render/texel.glsl"

uniform sampler2D finer;
layout(rgba16f) writeonly uniform image2D coarser;

void main() {
    ivec2 size = imageSize(coarser);
    imageStore(coarser, this_texel(), sample_round(finer, texel_centre(size), 0.375 / vec2(size)));
}
