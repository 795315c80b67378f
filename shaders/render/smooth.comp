#include "render/texel.glsl"
#include "render/smoothing.glsl"

layout(rgba16f) writeonly uniform image2D result;

void main() {
    ivec2 size = imageSize(result);
    imageStore(result, this_texel(), vec4(smoothed(this_texel(), texel_centre(size)), 0.0));
}
