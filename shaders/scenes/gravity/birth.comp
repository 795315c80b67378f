// The starting models. G is 1.
layout(local_size_x = 256) in;
#include "lib/maths.glsl"
#include "lib/random.glsl"
#include "scenes/gravity/halo.glsl"
#include "scenes/gravity/origin.glsl"

uniform uint run_seed;
uniform vec2 tilts, twists;  // of each galaxy's disc: about x, then about z
uniform vec3 mean_position, mean_velocity;  // taken off, so that the whole is at rest at the origin

const float DISC_HEIGHT = 0.1, BULGE_RADIUS = 0.2, CLUSTER_RADIUS = 3.0 * PI / 16.0;

struct Body { vec3 position, velocity; float mass; };

vec3 any_direction(inout uint luck) {
    float z = 2.0 * random(luck) - 1.0;
    return vec3(sqrt(1.0 - z * z) * heading(TAU * random(luck)), z);
}

// Aarseth, Henon and Wielen's recipe (1974).
Body plummer_star(float rank, float mass, float scale, inout uint luck) {
    float radius = inversesqrt(pow(rank, -2.0 / 3.0) - 1.0), share = 0.5;
    for (int attempt = 0; attempt < 50; attempt++) {
        share = random(luck);
        if (0.1 * random(luck) < share * share * pow(1.0 - share * share, 3.5)) break;
    }
    float escape = sqrt(2.0 * mass / scale * inversesqrt(1.0 + radius * radius));
    vec3 position = scale * radius * any_direction(luck);
    return Body(position, share * escape * any_direction(luck), 0.0);
}

Body disc_star(float rank, float mass, float scale, inout uint luck) {
    float depth = -log(1.0 - rank), r = depth + sqrt(2.0 * depth) + 1e-3;  // in scale lengths
    for (int i = 0; i < 5; i++) r = max(r - (r - log(1.0 + r) - depth) * (1.0 + r) / r, 1e-3);
    float radius = r * scale, angle = TAU * random(luck);
    angle -= 0.5 * gravity_arms * sin(2.0 * (angle + 2.4 * log(r + 0.3)));
    float height = (random(luck) < 0.5 ? -DISC_HEIGHT : DISC_HEIGHT) * scale * log(1.0 - random(luck));

    float in_bulge = pow(r * inversesqrt(r * r + BULGE_RADIUS * BULGE_RADIUS), 3.0);
    float inside = mass * (mix(rank, in_bulge, gravity_bulge) + gravity_hole);
    float softened = radius * radius + gravity_softening * gravity_softening;
    float pull = inside * radius * pow(softened, -1.5) - halo_pull(vec3(radius, 0.0, 0.0)).x;
    vec3 circular = sqrt(pull * radius) * vec3(quarter_turn(heading(angle)), 0.0);
    vec3 jostle = gravity_warmth * length(circular) * exp(-r / 3.0) * sqrt(-2.0 * log(1.0 - random(luck)))
        * any_direction(luck);
    return Body(vec3(radius * heading(angle), height), circular + jostle, 0.0);
}

vec3 tipped(vec3 v, int galaxy) {
    v.yz = turned(v.yz, heading(tilts[galaxy]));
    return vec3(turned(v.xy, heading(twists[galaxy])), v.z);
}

Body galaxy_star(uint id, inout uint luck) {
    Origin origin = origin_of(id);
    float mass = origin.galaxy == 0 ? 1.0 : gravity_mass_ratio, scale = sqrt(mass);
    Body star = origin.is_disc
        ? disc_star(0.997 * origin.rank, mass, scale, luck)
        : plummer_star(0.99 * origin.rank, mass * (gravity_bulge + 0.5 * gravity_hole), BULGE_RADIUS * scale, luck);
    star.mass = mass * origin.share * (1.0 + gravity_mass_spread * (3.0 * pow(random(luck), 2.0) - 1.0));
    if (is_hole(id)) star = Body(vec3(0.0), vec3(0.0), gravity_hole);
    star = Body(tipped(star.position, origin.galaxy), tipped(star.velocity, origin.galaxy), star.mass);
    if (gravity_model == GRAVITY_MODEL_COLLISION) {
        float total = 1.0 + gravity_mass_ratio, side = (origin.galaxy == 0 ? -gravity_mass_ratio : 1.0) / total;
        vec3 apart = vec3(gravity_separation, gravity_offset, 0.0);
        star.position += side * apart;
        star.velocity.x -= side * gravity_approach * sqrt(2.0 * total / length(apart));
    }
    return star;
}

// Two unit masses at their closest, with a semi-major axis of 1. Any further bodies are a ring of dust round them.
Body binary_star(uint id, inout uint luck) {
    float e = gravity_eccentricity, side = id == 0u ? -0.5 : 0.5;
    if (id < 2u) {
        return Body(vec3(side * (1.0 - e), 0.0, 0.0), vec3(0.0, side * sqrt(2.0 * (1.0 + e) / (1.0 - e)), 0.0), 1.0);
    }
    float radius = 2.4 + 1.6 * origin_of(id).rank;
    vec2 outward = heading(TAU * random(luck));
    return Body(vec3(radius * outward, 0.0), vec3(sqrt(2.0 / radius) * quarter_turn(outward), 0.0), 0.0);
}

void main() {
    uint id = thread_index(), luck = hash(id, run_seed);
    if (id >= body_count) return;
    Body body;
    if (gravity_model == GRAVITY_MODEL_KEPLER) {
        body = binary_star(id, luck);
    } else if (gravity_model == GRAVITY_MODEL_CLUSTER) {
        body = plummer_star(0.999 * origin_of(id).rank, 1.0, CLUSTER_RADIUS, luck);
        body.mass = origin_of(id).share;
        if (is_hole(id)) body = Body(vec3(0.0), vec3(0.0), gravity_hole);
    } else {
        body = galaxy_star(id, luck);
    }
    places[id] = vec4(body.position - mean_position, leader_count > 0u && id >= leader_count ? 0.0 : body.mass);
    motions[id] = Motion(body.velocity - mean_velocity, id);
    pulls[id] = vec4(0.0);
}
