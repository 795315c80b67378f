// One direction of the bloom: a narrow bell on a wide one.
#include "render/texel.glsl"

uniform sampler2D source;
layout(rgba16f) writeonly uniform image2D result;
uniform ivec2 direction;

void main() {
    ivec2 size = imageSize(result);
    if (is_outside(size)) return;
    vec4 sum = vec4(0.0);
    for (int i = -10; i <= 10; i++) {
        float weight = exp(-float(i * i) / 5.0) + 0.3 * exp(-float(i * i) / 36.0);
        sum += weight * vec4(texelFetch(source, clamp(this_texel() + i * direction, ivec2(0), size - 1), 0).rgb, 1.0);
    }
    imageStore(result, this_texel(), sum / sum.a);
}
