const float PI = 3.14159265, TAU = 6.28318531;

vec2 heading(float angle) { return vec2(cos(angle), sin(angle)); }

vec2 quarter_turn(vec2 v) { return vec2(-v.y, v.x); }

// Turns v by the angle whose heading() is given.
vec2 turned(vec2 v, vec2 turn) { return v * turn.x + quarter_turn(v) * turn.y; }

// Unlike normalize(), safe at zero.
vec2 direction_of(vec2 v) { return v * inversesqrt(dot(v, v) + 1e-20); }
