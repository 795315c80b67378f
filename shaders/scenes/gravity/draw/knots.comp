// Round some beacons in the discs, a knot of young stars and glowing gas. Each thread lays one speck of one.
layout(local_size_x = 256) in;
#include "lib/splat.glsl"
#include "scenes/gravity/draw/extinction.glsl"
#include "scenes/gravity/draw/seen.glsl"

uniform uint specks;

const float SHARE_OF_LIGHT = 0.25;

void main() {
    uint beacon = thread_index() / specks * 8u + 3u, luck = hash(beacon, 3u);
    if (beacon >= sample_count) return;
    Member member = members[beacon];
    Origin origin = origin_of(member);
    if (!origin.is_disc || !is_shown(origin, member.velocity, member.pull.w)) return;
    float bulk = pow(random(luck), 4.0), size = 0.012 + 0.035 * bulk;
    bool is_gas = random(luck) < 0.4;

    // A few lobes, so that it is no mere ball.
    uint lobe_luck = hash(beacon, thread_index() % 4u), speck_luck = hash(thread_index(), 4u);
    vec3 lobe = vec3(bell(lobe_luck), 0.3 * bell(lobe_luck).x);
    vec3 place = place_of(member.place.xyz + size * lobe, member.velocity);
    place.xy += bell(speck_luck) * size * (0.15 + 0.7 * random(lobe_luck)) * magnification();

    vec3 colour = is_gas ? to_light(gravity_nebula_colour) : mix(young_light(origin), vec3(1.0), 0.15);
    if (gravity_colour_by != GRAVITY_COLOUR_BY_ORIGIN) colour = colour_of(origin, member.velocity, member.pull.xyz);
    float amount = SHARE_OF_LIGHT * gravity_nebulae * body_light * float(body_count) * 8.0 / float(sample_count * specks);
    amount *= (0.2 + 4.0 * bulk) * smoothstep(0.1, 0.5, origin.rank);
    colour *= through_dust(place, 0.15 * magnification());
    splat_smoothly(to_pixels(place.xy), colour * min(amount, 1e5), random(speck_luck));
}
