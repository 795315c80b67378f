// Splats each particle as a point.
layout(local_size_x = 256) in;
#include "lib/splat.glsl"
#include "scenes/field/colouring.glsl"
#include "scenes/field/quick_particle.glsl"
#include "scenes/field/shown.glsl"

uniform float point_light;

void main() {
    uint i = thread_index();
    Particle p = particle_at(i);
    vec3 light = light_of(p, i) * float(is_particle(i));
#if AIRY
    float freshness = freshness_of(p.rumour);
    light = mix(light, vec3(peak(light)), field_heat * freshness * freshness * freshness);
    light *= 1.0 + field_flare * freshness * freshness;
#endif
    splat(to_pixels(shown_position(p) / HALF_HEIGHT), light * point_light * presence_of(i), golden(chunk.x + i));
}
