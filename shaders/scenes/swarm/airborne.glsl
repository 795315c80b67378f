// What a fresh wake does to a particle's light: it flares, and takes the colour of whoever left the wake.
#include "lib/air.glsl"
#include "lib/colour.glsl"

vec3 air_lit(vec3 light, vec2 place) {
    vec4 wake = air_wake(place);
    float fresh = wake.a * wake.a;
    if (swarm_tint > 0.0) light = mix(light, peak(light) * to_light(wake.rgb), swarm_tint * min(3.0 * fresh, 1.0));
    return light * (1.0 + swarm_flare * fresh);
}
