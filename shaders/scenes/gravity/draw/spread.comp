#include "scenes/gravity/draw/spread.glsl"

layout(rgba16f) writeonly uniform image2D result;

void main() {
    imageStore(result, this_texel(), spread());
}
