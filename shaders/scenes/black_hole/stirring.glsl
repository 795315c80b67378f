// The pull of planets and players on the disc is kept in a texture, so that a particle pays for one sample.
// The texture is finest near the hole, and reaches to infinity.
vec2 to_stirring(vec2 position) { return 0.5 + 0.5 * position / (1.0 + abs(position)); }

vec2 from_stirring(vec2 uv) { return (2.0 * uv - 1.0) / (1.0 - abs(2.0 * uv - 1.0)); }
