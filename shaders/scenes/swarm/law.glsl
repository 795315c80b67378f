// What a force file is given, and how a particle moves.
#include "lib/body.glsl"
#include "scenes/swarm/chart.glsl"
#include "scenes/swarm/pulls.glsl"

struct Particle {
    vec2 position;  // the screen is 840 units high, with 0 in the middle and y up
    vec2 velocity;  // in units per tick
    vec2 home;      // its place in the picture or text
    float age;      // from 0 at birth to 1 at rebirth
    float luck;     // its own fixed number, from 0 to 1
};

#ifdef IS_CHARTED
vec2 pull(Particle p) { return chart_read(chart_pulls, p.position).xy; }
vec2 law_push(Particle p, vec4 weather) { return chart_read(chart_pushes, p.position).xy; }
#else
vec2 pull(Particle p) { return law_pull(p.position, p.luck); }
vec2 law_push(Particle p, vec4 weather) { return law_push(p.position, weather); }
#endif

float body_in_world(vec2 position) { return body(position / WORLD); }

#define air air_in_world
#define body body_in_world
#include "force"
#undef air
#undef body

vec2 acceleration_of(Particle p, vec4 weather) {
    vec2 acceleration = force(p);
    if (law_pushes()) acceleration += law_push(p, weather);
    return acceleration;
}

// Next to nothing. llvmpipe reads a uniform slowly in a loop unless it has read it before, so use this first.
float law_primer(Particle p) {
#if ON_CPU && !defined(IS_CHARTED)
    return min(abs(acceleration_of(p, air_weather()).x), 1e-30);
#else
    return 0.0;
#endif
}

void move(inout Particle p, vec2 acceleration) {
    p.velocity = (p.velocity + acceleration) * (1.0 - swarm_drag);
    p.velocity *= min(swarm_max_speed * inversesqrt(dot(p.velocity, p.velocity) + 1e-20), 1.0);
    p.position += p.velocity;
}
