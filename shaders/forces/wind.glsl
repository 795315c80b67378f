// A steady wind carries particles past the players.
uniform float direction = 90.0;  // 0 to 360: Where it blows to, in degrees; 90 is up
uniform float speed = 3.0;       // 0 to 20: Its speed, in units a tick
uniform float grip = 0.02;       // 0 to 0.5 log: How quickly a particle takes that speed

vec2 force(Particle p) {
    return pull(p) + grip * (speed * heading(radians(direction)) - p.velocity);
}
