// Some beacons trail a wisp of dust along their orbits. Each thread lays one speck of one.
layout(local_size_x = 256) in;
#include "scenes/gravity/draw/columns.glsl"
#include "scenes/gravity/draw/seen.glsl"

uniform uint specks;

const float DUST_IN_ALL = 22.0;  // optical depth times area
const float PITCH = 0.3;  // wisps trail, as arms do

void main() {
    uint beacon = thread_index() / specks, speck = thread_index() % specks, luck = hash(beacon, 1u);
    if (beacon >= sample_count) return;
    Member member = members[beacon];
    Origin origin = origin_of(member);
    if (!origin.is_disc || random(luck) > 0.3 || !is_shown(origin, member.velocity, member.pull.w)) return;

    vec3 inward = core_positions[origin.galaxy] - member.place.xyz, along = member.velocity - core_velocities[origin.galaxy];
    float radius = length(inward) + 0.05;
    inward /= radius;
    along /= length(along) + 0.05;
    float bulk = random(luck), reach = (0.05 + 0.3 * bulk * bulk) * sqrt(min(radius, 4.0));
    vec3 phases = TAU * vec3(random2(luck), random(luck));
    float t = 2.0 * (float(speck) + 0.5) / float(specks) - 1.0, s = t * reach;
    float wiggle = dot(sin(t * vec3(2.7, 6.1, 14.3) + phases), vec3(0.12, 0.06, 0.03));
    luck = hash(thread_index(), 2u);
    vec3 offset = along * s + inward * (PITCH * s + 0.5 * s * s / radius + reach * wiggle);
    vec3 place = place_of(member.place.xyz + offset, member.velocity);
    place.xy += bell(luck) * reach * (0.05 + 0.03 * sin(9.0 * t + phases.x)) * magnification();

    float cells_across = 0.5 * float(dust_size.y) * magnification();  // in a unit of length
    float amount = DUST_IN_ALL * gravity_dust * cells_across * cells_across / float(sample_count * specks);
    amount *= reach / 0.2 * 3.0 * (1.0 - t * t) * smoothstep(0.0, 0.2, origin.rank);
    vec2 at = (place.xy / vec2(aspect, 1.0) * 0.5 + 0.5) * vec2(dust_size) - 0.5;
    for (int corner = 0; corner < 4; corner++) {
        ivec2 cell = ivec2(floor(at)) + ivec2(corner & 1, corner >> 1);
        vec2 weight = 1.0 - abs(at - vec2(cell));
        float depth = min(amount, 4.0) * weight.x * weight.y * PER_DEPTH;
        if (all(lessThan(uvec2(cell), uvec2(dust_size)))) {
            atomicAdd(columns[column_at(cell)], int(depth + 0.5));
            atomicAdd(columns[column_at(cell) + 1], int(round(depth * clamp(place.z, -8.0, 8.0))));
        }
    }
}
