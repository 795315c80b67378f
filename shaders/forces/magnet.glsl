// Each player is a slowly turning bar magnet, and particles stream along the field lines.
uniform float speed = 3.0;  // 0 to 20: Their speed along a line, in units a tick
uniform float grip = 0.3;   // 0 to 1: How closely they keep to it
uniform float size = 70.0;  // 10 to 300: The width of a magnet

vec2 force(Particle p) {
    vec2 field = vec2(0.0), north = heading(TAU * cycle(50.0));
    for (int i = 0; i < player_count; i++) {
        vec2 away = p.position - player_position(i) * WORLD;
        float squared = dot(away, away) + size * size;
        vec2 dipole = 2.0 * (dot(north, away) * away + size * size * north) / squared - north;
        field += player_strength(i) * dipole / squared;
        north = turned(north, heading(2.4));
    }
    return grip * (speed * direction_of(1e5 * field) - p.velocity);
}
