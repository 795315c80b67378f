// Behind each of a pair, the ellipse that it would keep to if left alone.
layout(local_size_x = 256) in;
#include "lib/splat.glsl"
#include "scenes/gravity/draw/seen.glsl"

uniform uint specks;

void main() {
    uint which = thread_index() & 1u;
    if (thread_index() >= 2u * specks) return;
    Member self = members[which], other = members[1u - which];
    float mass = self.place.w + other.place.w, share = other.place.w / (mass + 1e-30);
    vec3 velocity = self.velocity - other.velocity;
    vec3 apart = self.place.xyz - other.place.xyz, spin = cross(apart, velocity);
    vec3 outward = normalize(apart), forward = cross(normalize(spin), outward);
    vec3 eccentricity = cross(velocity, spin) / mass - outward;
    if (!(length(eccentricity) < 0.995)) return;

    float behind = float(thread_index() >> 1) / float(specks);
    vec3 direction = mat2x3(outward, forward) * heading(-TAU * behind);
    float radius = share * dot(spin, spin) / mass / (1.0 + dot(eccentricity, direction));
    vec3 place = place_of(self.place.xyz - share * apart + radius * direction, vec3(0.0));
    uint luck = hash(thread_index());
    float amount = 0.025 * screen_light * radius * magnification() / float(specks) * (0.02 + pow(1.0 - behind, 4.0));
    Origin origin = Origin(int(which), true, 1.0, 0.0);
    if (is_shown(origin, self.velocity, self.pull.w)) {
        splat_smoothly(to_pixels(place.xy), young_light(origin) * amount, random(luck));
    }
}
