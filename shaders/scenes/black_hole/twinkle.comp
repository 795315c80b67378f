// Each star's opacity takes a random walk, which turns back at 0 and at 1.
#include "render/texel.glsl"
#include "lib/frame.glsl"
#include "lib/gradient.glsl"
#include "lib/random.glsl"

layout(r32f) uniform image2D opacities;

void main() {
    uint star = uint(this_texel().x) | uint(this_texel().y) << 16;
    float opacity = imageLoad(opacities, this_texel()).r;
    for (uint now = tick; now != tick + uint(ticks); now++) {
        opacity = there_and_back(0.5 * (opacity + black_hole_twinkle * (2.0 * fraction(hash(star, now + seed)) - 1.0)));
    }
    imageStore(opacities, this_texel(), vec4(opacity));
}
