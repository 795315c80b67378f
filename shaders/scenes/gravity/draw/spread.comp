// One direction of a blur.
#include "render/texel.glsl"

uniform sampler2D source;
layout(rgba16f) writeonly uniform image2D result;
uniform ivec2 direction;
uniform float width;  // in cells
uniform int stride;  // above 1 only for a source that is blurred that much already

void main() {
    ivec2 size = imageSize(result);
    if (is_outside(size)) return;
    vec4 sum = vec4(0.0);
    float weights = 0.0;
    int reach = int(3.0 * width) / stride * stride;
    for (int i = -reach; i <= reach; i += stride) {
        float weight = pow(max(1.0 - float(i * i) / (9.0 * width * width), 1e-6), 3.0);
        sum += weight * texelFetch(source, clamp(this_texel() + i * direction, ivec2(0), size - 1), 0);
        weights += weight;
    }
    imageStore(result, this_texel(), sum / weights);
}
