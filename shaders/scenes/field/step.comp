// One tick for each particle.
layout(local_size_x = 256) in;
#include "lib/air.glsl"
#include "lib/players.glsl"
#include "scenes/field/fields.glsl"
#include "scenes/field/manners.glsl"
#include "scenes/field/quick_particle.glsl"
#include "scenes/field/rumour.glsl"
#include "scenes/field/voices.glsl"
#include "scenes/field/walk.glsl"

uniform uint now;
uniform float felt;  // the fields act on every other tick: for two ticks then, and for none between
uniform float softening;

const float FORCE = 0.002;   // spacings per tick², in a field of 1
const float FASTEST = 12.0;  // drift, in units a tick
const float TOUCH = 0.55;    // a player tells its rumour to those within this many spacings
const float TELLING = 0.6;   // and so does a wake that is this fresh
const float ROOMY = 80.0;    // with less spacing than this, talkers take shorter steps
const float EAGER = 0.001;   // a thrill dies down to this in about eight seconds

struct Urge {
    vec2 push;
    float turn;
    float pace;  // the share of its step that it takes
};

// Hearing the same again only refreshes it.
void learn(inout Particle p, uint rumour) {
    if (p.rumour == 0u || rumour_colour(rumour) != rumour_colour(p.rumour)) p.thrill = 1.0;
    p.rumour = rumour;
}

void feel_players(inout Particle p, inout Urge urge, inout uint luck) {
    vec2 facing = heading(p.heading), jolt = (random2(luck) - 0.5) * spacing / 30.0;
    FOR_EACH_PLAYER(i) {
        vec2 offset = wrapped(p.position - player_position(i) * HALF_HEIGHT), outward = direction_of(offset);
        float away = dot(offset, offset) / (field_player_radius * field_player_radius);
        float strength = clamp(player_strength(i), -4.0, 4.0), near = player_presence(i) * exp(-away);
        vec2 round_it = quarter_turn(outward) * ((player_id(i) & 1u) == 0u ? 1.0 : -1.0);

        vec2 wanted = 0.8 * round_it * abs(strength) - 0.6 * outward * strength * min(8.0 * away - 1.0, 1.0);
        urge.turn += radians(field_lure) * dot(quarter_turn(facing), wanted) / (1.0 + away * away);
        vec2 wake = player_velocity(i) * HALF_HEIGHT;
        wake *= FASTEST / max(length(wake), FASTEST);
        vec2 whirl = (3.0 * round_it + 2.0 * outward) * sqrt(away) * abs(strength);
        urge.push += near * (field_stir * 0.1 * (wake + whirl) + field_melt * jolt);
        p.thrill = max(p.thrill, near * min(field_melt, 1.0));
#if SOCIAL
        if (length(offset) < TOUCH * spacing && player_presence(i) > 0.5) learn(p, new_rumour(player_colour(i), 1.0));
#endif
    }
}

// Only a wake carries, so that the rest of the pattern keeps still round a gesture.
void feel_air(inout Particle p, inout Urge urge) {
    vec2 place = p.position / HALF_HEIGHT;
    vec4 wake = air_wake(place);
    vec2 flow = air(place) * HALF_HEIGHT * field_carry * min(3.0 * wake.a, 1.0);
    p.position += flow;
#if SOCIAL
    urge.turn += 0.1 * dot(quarter_turn(heading(p.heading)), flow) / max(length(flow), 1.0);
    if (wake.a > TELLING && rumour_seconds(p.rumour) < field_memory - 1.0) learn(p, new_rumour(wake.rgb, 1.0));
#else
    p.rumour = max(aged(p.rumour), new_rumour(wake.rgb, wake.a * wake.a));  // here it is only a stain
#endif
}

void converse(inout Particle p, inout Urge urge, uint number, inout uint luck) {
    vec2 focus = focus_of(p.position, p.heading);
    vec4 interest = attraction_at(focus);
    float company = interest.z * softening - 1.0;  // the sum of sizes is 1 / softening at a particle's own focus
    bool has_news = p.rumour != 0u && p.thrill > EAGER;
    if (felt > 0.0) p.state = next_state(p.state, type_of(number), company, has_news, 60.0 / felt * random(luck));

    // The pull acts on the focus, so it both draws the particle along and turns it.
    vec2 pull = -interest.xy * field_attraction * (p.state == LEAVING ? -0.3 : 1.0);
    // A ring holds its members stiffly. They answer that much more slowly, or they would overshoot and tremble.
    float stiffness = field_attraction * max(company, 0.0) / (softening * softening);
    urge.push = (urge.push + felt * FORCE * spacing * pull) / (1.0 + 15.0 * FORCE * stiffness);
    float torque = dot(quarter_turn(heading(p.heading)), pull);
    urge.turn += felt * clamp(torque / (40.0 + 4.0 * stiffness * field_reach), -0.1, 0.1);
    p.poise += 0.06 * (float(is_talking(p.state)) - p.poise);
    p.voice += 0.08 * (float(p.state == SPEAKING) - p.voice);
    urge.pace = (1.0 - p.poise) * min(spacing / ROOMY, 1.0);

    uint heard = aged(heard_at(focus));
    if (p.state == LISTENING && heard > p.rumour && 60.0 * random(luck) < felt * field_belief) learn(p, heard);
}

void main() {
    uint i = thread_index(), luck = hash(chunk.x + i, hash(now, seed));
    Particle p = particle_at(i);
    Urge urge = Urge(vec2(0.0), 0.0, 1.0);
    p.thrill *= 0.985;
    p.poise *= float(SOCIAL);
    p.voice *= float(SOCIAL);
#if FOLLOWS
    urge.push += felt * FORCE * spacing * field_repulsion * repulsion_at(p.position).xy;
#endif
#if SOCIAL
    p.rumour = aged(p.rumour);
    converse(p, urge, chunk.x + i, luck);
#endif
    feel_players(p, urge, luck);
#if AIRY
    feel_air(p, urge);
#endif

    p.heading = mod(p.heading + urge.turn + (1.0 - p.poise) * random_turn(p.position, p.heading, now, luck), TAU);
    p.stride = urge.pace * random_step(luck);
    p.bearing += (heading(p.heading) - p.bearing) * (field_body == FIELD_BODY_PETAL ? 0.25 : 0.04);
    p.drift = p.drift * (1.0 - field_drag) + urge.push;
    p.drift *= FASTEST / max(length(p.drift), FASTEST);
    p.position = wrapped(p.position + p.drift + p.stride * heading(p.heading));

    if (!is_particle(i)) return;
    particles[i].position = p.position;
    particles[i].drift = p.drift;
    particles[i].heading = p.heading;
    particles[i].stride = p.stride;
    particles[i].bearing = p.bearing;
    particles[i].thrill = p.thrill;
#if AIRY
    particles[i].rumour = p.rumour;
#endif
#if SOCIAL
    particles[i] = p;
#endif
}
