// The beacons as single stars, few bright and many faint, and then the stars of the sky behind.
// LANES threads share the pixels of each.
layout(local_size_x = 64) in;
#include "lib/frame.glsl"
#include "lib/gradient.glsl"
#include "lib/splat.glsl"
#include "scenes/gravity/draw/seen.glsl"

const uint FEW = 16u;  // fewer bodies than this are all suns
const float SPIKES_FROM = 60.0;
const vec2 SPIKE = vec2(0.94, 0.342);

// From cool to hot.
vec3 star_tint(float heat) {
    vec3 cool = vec3(1.0, 0.62, 0.38), hot = vec3(0.55, 0.7, 1.0);
    return to_light(gradient(cool, vec3(1.0, 0.88, 0.7), vec3(0.9, 0.93, 1.0), hot, heat));
}

// A flux of 1 is a density of 1 in one pixel at 1080p. The image is a Moffat profile, with four spikes if bright.
void draw_star(vec2 place, vec3 colour, float flux, float dither) {
    vec2 centre = to_pixels(place);
    float fineness = float(canvas_size.y) / 1080.0;
    vec3 light = colour * flux * screen_light / (1080.0 * 1080.0 * aspect);
    float width = max((0.9 + 0.25 * pow(flux, 0.25)) * fineness, 0.7);
    int reach = min(int(width * pow(flux * 2.0, 0.2)), 40);
    int lane = int(thread_index() % LANES);
    if (reach < 2) {
        if (lane == 0) splat_smoothly(centre, light, dither);
        return;
    }
    for (int i = lane; i < (2 * reach + 1) * (2 * reach + 1); i += LANES) {
        vec2 pixel = floor(centre) + 0.5 + vec2(i % (2 * reach + 1) - reach, i / (2 * reach + 1) - reach);
        float squared = dot(pixel - centre, pixel - centre);
        float edge = max(1.0 - squared / float((reach + 1) * (reach + 1)), 0.0);
        splat(pixel, min(light * edge * 1.5 / (PI * width * width) * pow(1.0 + squared / (width * width), -2.5), 1e6),
            dither);
    }
    int spike = flux > SPIKES_FROM ? min(int(2.5 * pow(flux, 0.35) * fineness), 300) : 0;
    for (int i = 4 + lane; i < 4 * spike; i += LANES) {
        vec2 direction = ((i & 1) == 0 ? SPIKE : quarter_turn(SPIKE)) * ((i & 2) == 0 ? 1.0 : -1.0);
        float left = 1.0 - float(i >> 2) / float(spike);
        splat_smoothly(centre + direction * float(i >> 2), min(light * 0.1 * left * left * left / float(spike), 1e6),
            dither);
    }
}

void main() {
    uint index = thread_index() / LANES, luck = hash(index, 5u);
    float rarity = pow(1.0 - 0.9995 * random(luck), -0.9), heat = random(luck);
    vec3 colour = star_tint(heat), place;
    float flux;
    if (index < sample_count) {
        Member member = members[index];
        Origin origin = origin_of(member);
        place = place_of(member.place.xyz, member.velocity);
        bool is_plain = gravity_colour_by == GRAVITY_COLOUR_BY_ORIGIN && !origin.is_disc;
        if (!is_plain) colour = mix(colour, colour_of(origin, member.velocity, member.pull.xyz), 0.7);
        flux = 0.4 * gravity_stars * rarity;
        if (is_hole(member.id)) flux = 3000.0;
        if (body_count < FEW || (gravity_model == GRAVITY_MODEL_KEPLER && member.id < 2u)) {
            flux = 200000.0;
            colour = to_light((member.id & 1u) == 0u ? gravity_first_colour : gravity_second_colour);
            origin.galaxy = int(member.id & 1u);
        }
        if (!is_shown(origin, member.velocity, member.pull.w)) flux = 0.0;
    } else {
        // They turn with the view but do not zoom with it.
        luck = hash(index - sample_count, seed);
        vec3 position = 2.0 * vec3(random2(luck), random(luck)) - 1.0;
        place = position * view_axes * max(aspect, 1.0) * 1.2;
        flux = 3.0 * gravity_sky * pow(1.0 - 0.9995 * random(luck), -1.1);
        colour = star_tint(random(luck));
    }
    if (flux > 0.0 && all(lessThan(abs(place.xy), vec2(aspect, 1.0) + 0.1))) {
        draw_star(place.xy, colour, flux, golden(index));
    }
}
