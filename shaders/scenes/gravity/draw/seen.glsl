// Where a body is seen, whether it is shown, and in what colour.
#include "lib/air.glsl"
#include "lib/canvas.glsl"
#include "lib/colour.glsl"
#include "lib/maths.glsl"
#include "lib/palette.glsl"
#include "lib/random.glsl"
#include "scenes/gravity/draw/sight.glsl"
#include "scenes/gravity/draw/units.glsl"
#include "scenes/gravity/halo.glsl"
#include "scenes/gravity/sample.glsl"

// In a Player's units, and how much nearer than the view's centre.
vec3 place_of(vec3 position, vec3 velocity) {
    vec3 place = to_view(position - ahead * velocity - view_centre);
#ifdef FEELS_AIR  // it moves only the picture, so a galaxy is whole again once the air is still
    place.xy += 12.0 * gravity_sway * (air(place.xy) - air_drift);
#endif
    return place;
}

// How much brighter a hand has made the young stars at a place.
float ignition(vec2 place) {
    float fresh = air_wake(place).a;
    return gravity_ignition * fresh * fresh;
}

Origin origin_of(Member member) { return Origin(int(member.origin.x), member.origin.y > 0.0, member.origin.z, 0.0); }

bool is_shown(Origin origin, vec3 velocity, float potential) {
    vec3 own = velocity - core_velocity(origin.galaxy);
    bool is_bound = 0.5 * dot(own, own) + potential < 0.0;
    return view_only == VIEW_ONLY_ALL
        || view_only == (origin.galaxy == 0 ? VIEW_ONLY_FIRST : VIEW_ONLY_SECOND)
        || view_only == (origin.is_disc ? VIEW_ONLY_DISCS : VIEW_ONLY_BULGES)
        || view_only == (is_bound ? VIEW_ONLY_BOUND : VIEW_ONLY_UNBOUND);
}

vec3 young_light(Origin origin) { return to_light(origin.galaxy == 0 ? gravity_first_colour : gravity_second_colour); }

// Old stars in the middle, young ones further out. Or the palette of the swarm, over the far wider range here.
vec3 colour_of(Origin origin, vec3 velocity, vec3 acceleration) {
    if (gravity_colour_by == GRAVITY_COLOUR_BY_SPEED_X_ACCELERATION) {
        float power = length(velocity - core_velocity(origin.galaxy)) * length(acceleration);
        return palette_light(gravity_colour_cycles * log(power + 1e-9));
    }
    float young = origin.is_disc ? 0.9 * smoothstep(0.0, 0.8, origin.rank) : 0.0;
    return mix(to_light(gravity_core_colour), young_light(origin), young);
}

// A picture cannot hold a galaxy's range of brightness, so stars born far out shine more and those in cores less.
float shine(Origin origin) { return origin.is_disc ? 0.7 * pow(1.02 - origin.rank, -0.25) : 0.5 + 0.7 * origin.rank; }

struct Star { Origin origin; vec3 place, light; bool is_shown; };

Star star_in(uint slot) {
    vec3 position = places[slot].xyz;
    Motion motion = motions[slot];
    Origin origin = origin_of(motion.id);
    vec4 pull = vec4(0.0);
    if (view_only >= VIEW_ONLY_BOUND || gravity_colour_by != GRAVITY_COLOUR_BY_ORIGIN) {
        pull = pulls[slot] + halo_pull(position);
    }
    vec3 light = colour_of(origin, motion.velocity, pull.xyz) * shine(origin);
    return Star(origin, place_of(position, motion.velocity), light, is_shown(origin, motion.velocity, pull.w));
}

vec2 bell(inout uint luck) {
    float radius = sqrt(-2.0 * log(1.0 - random(luck)));
    return radius * heading(TAU * random(luck));
}
