// One projector's frame: its part of the picture in perspective, blended in linear light, and dithered.
#include "render/texel.glsl"
#include "render/dither.glsl"
#include "render/wall/blend.glsl"
#include "render/wall/footprint.glsl"
#if SHOWS_GRID
#include "render/wall/grid.glsl"
#endif

uniform mat3 to_picture;  // from this frame's pixels
uniform float gamma;
uniform float deepest_black, lift;  // how much of the difference between blacks is made up

void main() {
    ivec2 size = imageSize(picture);
    if (is_outside(size)) return;
    vec3 spot = to_picture * vec3(vec2(this_texel()) + 0.5, 1.0);
    vec2 place = spot.xy / spot.z;
    vec2 across = to_picture[0].xy - place * to_picture[0].z, down = to_picture[1].xy - place * to_picture[1].z;
    vec2 pixel_size = sqrt(across * across + down * down) / abs(spot.z);
    // A slanted edge is smooth. Beyond the horizon, all is far outside or NaN.
    float cover = least(depths_in(regions[0], place) / pixel_size.xyxy) + 0.5;
    vec3 light = vec3(0.0);
    if (cover > 0.002 && all(lessThan(pixel_size, vec2(1.0)))) {
        place = clamp(place, regions[0].xy + 1e-6, regions[0].zw - 1e-6);
#if SHOWS_GRID
        light = grid_light(place, pixel_size);
#else
        light = light_under(place, pixel_size) * (1.0 - deepest_black);
        light += lift * max(deepest_black - black_at(place), 0.0);
        light *= own_share(place) / (1.0 - blacks[0]);
#endif
        light *= min(cover, 1.0);
    }
    ivec2 from_the_bottom = ivec2(this_texel().x, size.y - 1 - this_texel().y);
    imageStore(picture, this_texel(), dithered(pow(light, vec3(1.0 / gamma)), from_the_bottom));
}
