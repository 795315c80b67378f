// Paints the planets over the sky. There is a square of threads round each, and a pixel that two planets
// share is painted by the nearer.
#include "render/texel.glsl"
#include "lib/paint.glsl"
#include "scenes/black_hole/planet.glsl"
#include "scenes/black_hole/sky.glsl"

uniform int square;  // its side, in pixels

// How much of a pixel the planet covers. `at` is where the pixel is on it, in radii.
float coverage(int slot, vec2 place, out vec3 seen, out vec2 at) {
    seen = to_view(vec3(position_before(slot, lag), 0.0));
    float radius = planets[slot].radius;
    at = (place - direct_image(seen).place) / max(radius, 1e-6);
    return radius == 0.0 || is_eclipsed(seen, place)
        ? 0.0
        : clamp((1.0 - length(at)) * radius * 0.5 * float(canvas_size.y) + 0.5, 0.0, 1.0);
}

// A banded globe, lit by the disc, with a rim of air. It glows as it melts.
vec3 shade(int slot, vec3 seen, vec2 at) {
    Planet planet = planets[slot];
    vec3 normal = vec3(at, sqrt(max(1.0 - dot(at, at), 0.0))), inward = -seen / (length(seen) + 1e-6);
    // The light is brought round to the side a little, so that no planet is ever quite full or quite new.
    vec3 sun = normalize(vec3(direction_of(inward.xy), 0.25 + 0.6 * inward.z));
    uint luck = uint(planet.number);
    vec2 dice = random2(luck), upright = turned(at, heading(dice.x - 0.5));
    float longitude = atan(upright.x, normal.z + 1e-6) + TAU * cycle(9.0 + 14.0 * dice.y);
    float latitude = upright.y + 0.25 * normal.z;
    latitude += 0.035 * sin(3.0 * longitude + 9.0 * latitude) + 0.015 * sin(7.0 * longitude - 17.0 * latitude);
    float bands = 0.5 + 0.3 * sin(latitude * (5.0 + 7.0 * dice.y) + TAU * dice.x)
        + 0.2 * sin(latitude * 21.0 + TAU * dice.y);
    vec3 colour = to_light(planet.colour);
    vec3 ground = mix(0.3 * colour * colour, mix(colour, vec3(1.0), 0.2), bands * bands * (3.0 - 2.0 * bands));

    float facing = dot(normal, sun), day = smoothstep(-0.1, 1.0, facing), rim = 1.0 - normal.z;
    vec3 light = ground * (vec3(2.0, 1.7, 1.4) * day + 0.025 * normal.z)
        + colour * rim * rim * rim * (0.35 + 4.0 * smoothstep(-0.4, 0.7, facing));
    return light + planet.molten * mix(colour, vec3(1.0, 0.5, 0.15), 0.6) * (3.0 * bands * bands * bands + 2.0 * rim);
}

void main() {
    int own = int(gl_GlobalInvocationID.z);
    vec3 seen = to_view(vec3(position_before(own, lag), 0.0));
    ivec2 pixel = ivec2(to_pixels(direct_image(seen).place)) + this_texel() - square / 2;
    vec2 place = to_place(vec2(pixel) + 0.5), at;
    float cover = coverage(own, place, seen, at);
    if (cover == 0.0) return;
    vec3 light = shade(own, seen, at) * cover;
    for (int other = 0; other < slots_used; other++) {
        vec3 other_seen;
        vec2 other_at;
        float other_cover = coverage(other, place, other_seen, other_at);
        bool is_nearer = other_seen.z > seen.z || (other_seen.z == seen.z && other > own);
        if (other != own && other_cover > 0.0 && (other_cover > cover || (other_cover == cover && is_nearer))) return;
    }
    paint(pixel, light + sky_light(place) * (1.0 - cover), cover);
}
