// Blends the last picture into this one, as a long exposure would, as far as each place needs calming.
#include "render/texel.glsl"
#include "render/picture.glsl"
#include "lib/canvas.glsl"
#include "lib/path.glsl"
#include "lib/random.glsl"

uniform sampler2D before;
uniform sampler2D calm;  // from 0, where the picture is left alone, to 1, where it stands still
uniform ivec2 first_pixel;
uniform float seconds;  // since `before`
uniform uint number;    // of this picture
uniform float strokes;  // how strongly visitors' paths may be drawn

const float EXPOSURE_SECONDS = 0.5;

// A long exposure would smear a waving visitor away, so each draws a thin stroke on it.
vec3 with_strokes(vec3 display, vec2 place, float strength) {
    float width = 0.014 * inversesqrt(max(float(player_count) / 4.0, 1.0));
    FOR_EACH_PLAYER(i) {
        float from_path = distance_from_path(i, place) / width;
        float ink = player_is_ghost(i) ? 0.0 : strength * player_presence(i);
        vec3 colour = mix(player_colour(i), vec3(1.0), 0.6 * max(1.0 - 1.5 * from_path, 0.0));
        display = mix(display, colour, ink * clamp(2.0 - 2.0 * from_path, 0.0, 1.0));
    }
    return display;
}

void main() {
    ivec2 pixel = first_pixel + this_texel();
    if (!is_on_canvas(pixel)) return;
    vec2 centre = vec2(pixel) + 0.5;
    float amount = textureLod(calm, centre / vec2(canvas_size), 0.0).r;
    float held = EXPOSURE_SECONDS * amount * amount * amount;
    float keep = held / (held + seconds * (1.0 - amount));

    // Squares stand in for light, since the way back must be exact. Rounding at random loses no small step.
    vec3 now = imageLoad(picture, pixel).rgb, last = texelFetch(before, pixel, 0).rgb;
    vec3 display = sqrt(mix(now * now, last * last, keep));
    vec2 place = to_place(centre) * vec2(1.0, -1.0);
    display = with_strokes(display, place, strokes * min(look_glow, 1.0) * smoothstep(0.3, 0.6, amount));
    float dither = 0.005 + 0.99 * fraction(hash(uint(pixel.x) | uint(pixel.y) << 16, number));
    imageStore(picture, pixel, vec4(floor(display * PICTURE_WHITE + dither) / PICTURE_WHITE, 1.0));
}
