// The bloom is a narrow bell on a wide one. Each is blurred across and then down, which keeps it round.
#include "render/texel.glsl"

const float NARROW = 1.5, WIDE = 4.2;  // in texels

vec3 blurred(sampler2D source, ivec2 direction, float width) {
    vec4 sum = vec4(0.0);
    int reach = int(3.6 * width);
    for (int i = -reach; i <= reach; i++) {
        ivec2 texel = clamp(this_texel() + i * direction, ivec2(0), textureSize(source, 0) - 1);
        sum += exp(-0.5 * float(i * i) / (width * width)) * vec4(texelFetch(source, texel, 0).rgb, 1.0);
    }
    return sum.rgb / sum.a;
}
