// Gives birth to the newest cohorts, and writes down what each of their streams is made of.
layout(local_size_x = 64) in;
#include "lib/colour.glsl"
#include "lib/frame.glsl"
#include "lib/maths.glsl"
#include "lib/random.glsl"
#include "scenes/black_hole/disc.glsl"
#include "scenes/black_hole/planet.glsl"

// For each cohort and stream: its own colour (r, g, b) and brightness, then its hue, ownness and slope (x, y).
layout(rgba32f) restrict writeonly uniform image2D stream_lights;
layout(rgba32f) restrict writeonly uniform image2D stream_traits;
uniform uint born;      // how many cohorts
uniform uint now;       // the tick of the newest
uniform ivec4 melting;  // the slots of the planets that feed the first streams, or -1

const float SHEET_TICKS = 512.0;

struct Dust {
    vec2 position;
    vec2 velocity;
    vec4 light;
    vec4 traits;
};

// Dust arrives in sheets, each on a fan of ellipses. Where those crowd together, the disc shows bright folds.
// `ago` is in ticks: the orbit is that of so long after birth, which lets the show open on a full disc.
Dust from_afar(uint stream, uint birth, float within_tick, float across, float ago) {
    uint staggered = birth + stream * 299u, luck = hash(staggered / uint(SHEET_TICKS) * STREAMS + stream, seed);
    float along = (float(staggered % uint(SHEET_TICKS)) + within_tick) / SHEET_TICKS;
    vec2 dice = random2(luck), phases = TAU * random2(luck), slope = random2(luck) - 0.5;
    float wave = 2.0 * across - 1.0;
    wave += black_hole_banding * (0.06 * sin(17.0 * wave + phases.x) + 0.02 * sin(53.0 * wave + phases.y));
    float start = black_hole_disc_size * mix(0.35, 0.95, dice.x) * (1.0 + (0.04 + 0.16 * dice.y) * wave);
    float shrink = exp(-2.0 * drag() * ago), radius = start * shrink;
    float angle = phases.x + 3.0 * along + pace * pow(start, -1.5) * (pow(shrink, -1.5) - 1.0) / (3.0 * drag());

    float eccentricity = black_hole_turmoil * (0.3 + 0.7 * random(luck)) * (0.7 + 0.3 * sin(5.0 * along + phases.y));
    float apse = phases.y + 1.2 * wave + 1.5 * along;
    angle += 2.0 * eccentricity * sin(angle - apse);
    vec2 outward = heading(angle), anomaly = eccentricity * heading(angle - apse);
    float latus = radius * (1.0 - eccentricity * eccentricity);
    vec2 velocity = turned(vec2(anomaly.y, 1.0 + anomaly.x), outward) * inversesqrt(latus);
    vec4 traits = vec4(random(luck) - 0.5 + 0.25 * wave, 0.0, black_hole_thickness * slope * 2.0);
    return Dust(outward * latus / (1.0 + anomaly.x), velocity, vec4(0.0, 0.0, 0.0, sin(PI * along)), traits);
}

// A planet sheds from its near and far sides, and tides draw those out into a leading and a trailing stream.
Dust from_planet(int slot, float across, float ago, vec2 jitter) {
    Planet planet = planets[slot];
    float wave = 2.0 * across - 1.0;
    wave += 0.05 * sin(19.0 * wave + planet.number);
    vec4 motion = motion_before(slot, ago);
    vec2 position = motion.xy, outward = direction_of(position);
    position += planet.radius * (0.8 * wave * outward + 0.1 * jitter);
    vec2 velocity = motion.zw * (0.98 + 0.08 * wave)
        + 0.1 * outward * sin(2.0 * wave + TAU * (cycle(3.0) + (lag - ago) / 180.0));
    // Or the dust of a thrown planet would cut across the disc for half a minute.
    vec2 circular = quarter_turn(outward) * (0.98 + 0.08 * wave) * inversesqrt(length(position) + 1e-6);
    velocity += black_hole_settling * (circular - velocity);
    return Dust(position, velocity, vec4(to_light(planet.colour) * planet.colour, 4.5 * planet.molten),
        vec4(0.0, 1.0, 0.0, 0.0));
}

void main() {
    uint rank = chunk.x / COHORTS + thread_index() / born, back = thread_index() % born;
    uint number = rank * COHORTS + (newest - back) % COHORTS, stream = stream_of(number), luck = hash(number, seed);
    if (number - chunk.x >= chunk.y) return;
    float across = fract(golden(rank / STREAMS) + fraction(hash(number % COHORTS))), within_tick = random(luck);
    float ago = float(back) + 1.0 - within_tick;
    int slot = stream < 4u ? melting[stream] : -1;
    bool is_opening = born == COHORTS;
    Dust dust = from_afar(stream, now - back, within_tick, across, is_opening ? ago : 0.0);
    if (slot >= 0) dust = from_planet(slot, across, ago, random2(luck) - 0.5);
    vec4 motion = vec4(dust.position, dust.velocity);
    particles[number - chunk.x] = is_opening ? motion : sunk(motion, ago, stir_at(motion));
    if (rank < STREAMS) {
        if (slot < 0) dust = from_afar(stream, now - back, 0.5, 0.5, 0.0);
        imageStore(stream_lights, entry_of(number), dust.light);
        imageStore(stream_traits, entry_of(number), dust.traits);
    }
}
