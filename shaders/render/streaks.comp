// Draws each visitor's streak and ring on the finished picture, in their own colour.
#include "render/texel.glsl"
#include "render/picture.glsl"
#include "lib/canvas.glsl"
#include "lib/colour.glsl"
#include "render/paper.glsl"

const int POINTS = 16;

uniform ivec2 first_pixel;
uniform int visitor_count;
uniform vec4 points[SLOTS * POINTS / 2];  // two in each, newest first
uniform float ages[POINTS];               // from 0 to 1, when it has gone
uniform vec4 boxes[SLOTS];
uniform vec2 rings[SLOTS];  // radius and brightness
uniform vec4 inks[SLOTS];   // colour and presence
uniform float brightness, presence;

const float WIDTH = 0.017, RING_WIDTH = 0.006;

vec2 point(int visitor, int i) {
    vec4 two = points[visitor * POINTS / 2 + i / 2];
    return i % 2 == 0 ? two.xy : two.zw;
}

// How near the streak is, from 0 far off to 1 on its middle line. It tapers as it ages.
float nearness(int visitor, vec2 place) {
    float most = 0.0;
    for (int i = 0; i < POINTS - 1; i++) {
        vec2 offset = place - point(visitor, i), back = point(visitor, i + 1) - point(visitor, i);
        float along = clamp(dot(offset, back) / (dot(back, back) + 1e-12), 0.0, 1.0);
        float youth = max(1.0 - max(mix(ages[i], ages[i + 1], along), (float(i) + along) / float(POINTS - 1)), 0.0);
        offset -= back * along;
        float width = WIDTH * youth;
        most = max(most, min(3.0 * youth, 1.0) * width * width / (width * width + dot(offset, offset) + 1e-12));
    }
    return most;
}

void main() {
    ivec2 pixel = first_pixel + this_texel(), texel = ivec2(pixel.x, canvas_size.y - 1 - pixel.y);
    vec2 place = to_place(vec2(pixel) + 0.5);
    vec3 display = imageLoad(picture, texel).rgb;
    float ring_width = max(RING_WIDTH, 1.5 / float(canvas_size.y));
    for (int i = 0; i < SLOTS; i++) {
#if SLOTS > 1
        if (i >= visitor_count) break;
        if (any(lessThan(place, boxes[i].xy)) || any(greaterThan(place, boxes[i].zw))) continue;
#endif
        float near = nearness(i, place), from_ring = (distance(place, point(i, 0)) - rings[i].x) / ring_width;
        float ring = rings[i].y * max(1.05 / (1.0 + from_ring * from_ring) - 0.05, 0.0);
        float cover = max(1.4 * max(near - 0.08, 0.0), ring) * inks[i].a * look_glow;
        float core = max(smoothstep(0.65, 1.0, near), 0.4 * ring);
#if ON_PAPER
        vec3 colour = PAPER * exp(-absorbance(inks[i].rgb) * (0.9 + 1.1 * core));
        display = mix(display, colour * sqrt(brightness), clamp(cover, 0.0, 1.0) * presence);
#else
        vec3 colour = mix(inks[i].rgb, vec3(1.0), 0.85 * core);
        display = mix(display, colour * sqrt(brightness * presence), clamp(cover, 0.0, 1.0));
#endif
    }
    imageStore(picture, texel, vec4(display, 1.0));
}
