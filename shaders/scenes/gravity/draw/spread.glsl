// One direction of a blur.
#include "render/texel.glsl"

uniform sampler2D source;
uniform vec4 blur;  // its direction; its width in cells; its stride, above 1 only for a source blurred that much

vec4 spread() {
    ivec2 direction = ivec2(blur.xy), last = textureSize(source, 0) - 1;
    int stride = int(blur.w), reach = int(3.0 * blur.z) / stride * stride;
    vec4 sum = vec4(0.0);
    float weights = 0.0, per_square = 1.0 / (9.0 * blur.z * blur.z);
    for (int i = -reach; i <= reach; i += stride) {
        float left = max(1.0 - float(i * i) * per_square, 1e-6), weight = left * left * left;
        sum += weight * texelFetch(source, clamp(this_texel() + i * direction, ivec2(0), last), 0);
        weights += weight;
    }
    return sum / weights;
}
