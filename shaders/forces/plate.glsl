// Sand on a ringing plate: each player sends out a standing wave, and particles gather where the plate is still.
uniform float wavelength = 190.0;  // 40 to 800: The distance between crests
uniform float shaking = 0.35;      // 0 to 2: How hard the plate throws particles off its crests

vec2 force(Particle p) {
    float height = 0.0, loudness = 1e-6;
    vec2 slope = vec2(0.0);
    for (int i = 0; i < player_count; i++) {
        vec2 away = p.position - player_position(i) * WORLD;
        float phase = TAU * (length(away) / wavelength - cycle(9.0));
        float amplitude = player_presence(i) * inversesqrt(1.0 + dot(away, away) / 90000.0);
        height += amplitude * cos(phase);
        slope -= amplitude * sin(phase) * direction_of(away);
        loudness += amplitude * amplitude;
    }
    return pull(p) - shaking * height * slope / loudness;
}
