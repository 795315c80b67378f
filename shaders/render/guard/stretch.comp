// The last picture at a new size, so that a resize is no way round the guard.
#include "render/texel.glsl"
#include "render/picture.glsl"

uniform sampler2D before;

void main() {
    ivec2 size = imageSize(picture);
    if (!is_outside(size)) imageStore(picture, this_texel(), textureLod(before, texel_centre(size), 0.0));
}
