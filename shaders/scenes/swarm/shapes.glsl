// The shapes that cohorts are born in. `uv` is the particle's place in the unit square; `luck` is the cohort's.
struct Start {
    vec2 position;
    vec2 outward;  // the way that swarm.throw sends it
};

uniform float width;  // swarm.birth_width, or less where particles are too few to fill it

vec2 half_screen() { return vec2(aspect, 1.0) * WORLD; }

// One cohort after another, these spread over the screen without clumping: Martin Roberts's R2 sequence.
vec2 scattered(uint number) {
    vec2 uv = vec2(fraction(number * 0xc13fa9a9u + hash(seed)), fraction(number * 0x91e10da5u + hash(~seed)));
    return (uv * 2.0 - 1.0) * half_screen();
}

Start on_sheet(vec2 uv) {
    vec2 position = (uv * 2.0 - 1.0) * half_screen() * 1.25;
    return Start(position, direction_of(position));
}

// A curved leaf, pointed at both ends.
Start on_band(vec2 uv, uint number, uint luck) {
    vec2 lengthwise = heading(TAU * random(luck));
    float along = uv.x * 2.0 - 1.0, size = swarm_birth_size * (0.7 + 0.6 * random(luck));
    float hemmed = swarm_threads > 0 ? uv.y : mix(uv.y, 0.5 - 0.5 * cos(PI * uv.y), 0.85);  // denser at its edges
    float across = (hemmed - 0.5) * width * pow(max(1.0 - along * along, 0.0), 0.7);
    float bend = 0.12 * size * sin(2.2 * along + TAU * random(luck));
    return Start(0.85 * scattered(number) + turned(vec2(0.5 * size * along, across + bend), lengthwise),
        quarter_turn(lengthwise));
}

Start on_ring(vec2 uv, vec2 centre, uint luck) {
    if (swarm_threads == 0) uv.y = 1.0 - uv.y * uv.y * uv.y;  // a bright rim that fades inward
    vec2 outward = heading(TAU * (uv.x + random(luck)));
    return Start(centre + outward * (0.5 * swarm_birth_size + (uv.y - 0.5) * width), outward);
}

// A line just outside the screen, on the side that swarm.birth_angle points to. Threads run away from it.
Start on_edge(vec2 uv) {
    vec2 side = heading(radians(swarm_birth_angle));
    vec2 reach = vec2(dot(abs(side), half_screen()), dot(abs(side.yx), half_screen()));
    return Start(turned(vec2(reach.x + uv.x * width, (uv.y * 2.0 - 1.0) * reach.y * 1.15), side), -side);
}

// The players take turns, a cohort each.
vec2 next_player(uint number) {
    return player_count > 0 ? player_position(int(number % uint(player_count))) * WORLD : 0.5 * scattered(number);
}

// About how many times longer than wide the shape is.
float elongation() {
    if (swarm_birth == SWARM_BIRTH_SHEET) return aspect;
    if (swarm_birth == SWARM_BIRTH_EDGE) return (width + 1.0) / 1500.0;
    float long_side = swarm_birth_size * (swarm_birth == SWARM_BIRTH_BAND ? 1.0 : PI);
    return (long_side + width + 1.0) / (width + 1.0);
}

Start start_on_shape(vec2 uv, uint number, uint luck) {
    if (swarm_birth == SWARM_BIRTH_BAND) return on_band(uv, number, luck);
    if (swarm_birth == SWARM_BIRTH_RING) return on_ring(uv, vec2(0.0), luck);
    if (swarm_birth == SWARM_BIRTH_PLAYERS) return on_ring(uv, next_player(number), luck);
    if (swarm_birth == SWARM_BIRTH_EDGE) return on_edge(uv);
    return on_sheet(uv);
}
