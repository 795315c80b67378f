// Some beacons trail a wisp of dust along their orbits. Each thread lays SPECKS_EACH specks of one.
layout(local_size_x = 256) in;
#include "scenes/gravity/draw/columns.glsl"
#include "scenes/gravity/draw/maps.glsl"
#include "scenes/gravity/draw/seen.glsl"

uniform uint specks;
uniform uint every;  // beacons
uniform float smoothness;

const float DUST_IN_ALL = 26.0;  // optical depth times area
const float PITCH = 0.35;  // wisps trail, as arms do

void main() {
    uint threads = (specks + SPECKS_EACH - 1u) / SPECKS_EACH, wisp = thread_index() / threads;
    uint beacon = wisp * every, first = thread_index() % threads * SPECKS_EACH, luck = hash(beacon, 1u);
    if (beacon >= sample_count) return;
    Member member = members[beacon];
    Origin origin = origin_of(member);
    if (!origin.is_disc || random(luck) > 0.1 + 1.5 * origin.rank
        || !is_shown(origin, member.velocity, member.pull.w)) return;

    vec3 inward = core_position(origin.galaxy) - member.place.xyz;
    vec3 along = member.velocity - core_velocity(origin.galaxy);
    float radius = length(inward) + 0.05;
    inward /= radius;
    along /= length(along) + 0.05;
    float bulk = pow(random(luck), 3.0), reach = (0.06 + 0.3 * bulk) * sqrt(min(radius, 4.0));
    float drawn_out = reach + smoothness * 0.3 * sqrt(min(radius, 4.0));
    vec3 phases = TAU * vec3(random2(luck), random(luck));
    float cells_across = 0.5 * float(map_size.y) * magnification();  // in a unit of length
    float usual = DUST_IN_ALL * gravity_dust * cells_across * cells_across * float(every)
        / float(max(sample_count, 12000u) * specks);

    for (uint speck = first; speck < min(first + SPECKS_EACH, specks); speck++) {
        float t = 2.0 * (float(speck) + 0.5) / float(specks) - 1.0, s = t * drawn_out;
        float wiggle = dot(sin(t * vec3(2.7, 6.1, 14.3) + phases), vec3(0.1, 0.05, 0.025));
        luck = hash(wisp * specks + speck, 2u);
        vec3 offset = along * s + inward * (PITCH * s + 0.5 * s * s / radius + reach * wiggle);
        vec3 place = place_of(member.place.xyz + offset, member.velocity);
        place.xy += bell(luck) * (0.006 + reach * (0.035 + 0.03 * sin(9.0 * t + phases.x))) * magnification()
            * (1.0 - 0.7 * smoothness);

        float amount = usual * (0.25 + 3.0 * bulk) * 1.5 * (1.0 - t * t) * smoothstep(0.0, 0.12, origin.rank);
        // Lanes lie along the inner edges of arms.
        amount *= 0.15 + 2.0 * smoothstep(0.9, 1.3, crowding(place.xy - 0.12 * to_view(inward).xy));
        lay(place.xy, min(amount, 4.0) * vec4(1.0, clamp(place.z, -8.0, 8.0), 0.0, 0.0));
    }
}
