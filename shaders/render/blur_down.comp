#include "render/blur.glsl"

uniform sampler2D narrow;
uniform sampler2D wide;
layout(rgba16f) writeonly uniform image2D result;

void main() {
    if (is_outside(imageSize(result))) return;
    vec3 light = mix(blurred(narrow, ivec2(0, 1), NARROW), blurred(wide, ivec2(0, 1), WIDE), 0.45);
    imageStore(result, this_texel(), vec4(light, 0.0));
}
