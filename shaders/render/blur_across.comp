#include "render/blur.glsl"

uniform sampler2D source;
layout(rgba16f) writeonly uniform image2D narrow;
layout(rgba16f) writeonly uniform image2D wide;

void main() {
    if (is_outside(imageSize(narrow))) return;
    imageStore(narrow, this_texel(), vec4(blurred(source, ivec2(1, 0), NARROW), 0.0));
    imageStore(wide, this_texel(), vec4(blurred(source, ivec2(1, 0), WIDE), 0.0));
}
