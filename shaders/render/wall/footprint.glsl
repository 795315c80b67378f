// The mean light of the picture under a pixel. Averaging light by area keeps a spark of one pixel equally bright
// wherever it lands; a filter on display values would dim it by up to 80%, and a sharper one would ring.
uniform sampler2D whole_picture;
uniform float picture_gamma;

const float WIDEST = 12.0;  // texels

vec3 light_under(vec2 place, vec2 pixel_size) {
    ivec2 size = textureSize(whole_picture, 0);
    vec2 width = clamp(pixel_size * vec2(size), 1.0, WIDEST);
    vec2 low = place * vec2(size) - 0.5 * width, high = low + width;
    // A sliver that is only rounding error is left out.
    ivec2 first = ivec2(floor(low + 0.002)), last = ivec2(floor(high - 0.002));
    vec4 sum = vec4(0.0);
    for (int y = first.y; y <= last.y; y++) {
        for (int x = first.x; x <= last.x; x++) {
            vec2 cover = min(vec2(x, y) + 1.0, high) - max(vec2(x, y), low);
            vec3 display = texelFetch(whole_picture, clamp(ivec2(x, y), ivec2(0), size - 1), 0).rgb;
            sum += cover.x * cover.y * vec4(pow(display, vec3(picture_gamma)), 1.0);
        }
    }
    return sum.rgb / sum.a;
}
