// The Mandelbrot Foam: from z = 0.5 and w = w0, repeat w = q w / z, then z = z^2 + w^2 + c.
// An orbit that passes close to z = 0 is flung out by w. The points that one such pass flings out are a bubble.
#include "lib/maths.glsl"

uniform vec2 q;
uniform vec2 w0;

const float ESCAPE_RADIUS = 64.0;

struct Orbit {
    float steps;  // that it took to escape, or 0
    float flung;  // the last step at which w grew
    vec2 z;
    vec2 w;
    vec2 slope;   // of z with c
};

vec2 times(vec2 a, vec2 b) { return turned(a, b); }
vec2 conjugate(vec2 a) { return vec2(a.x, -a.y); }

Orbit orbit_of(vec2 c) {
    vec2 z = vec2(0.5, 0.0), w = w0, slope = vec2(0.0);
    vec2 w_slope = vec2(0.0);  // of log w
    float steps = 0.0, flung = 0.0, size = 0.25;
    // Not do-while: Mesa 22's llvmpipe then lets a thread that has finished go on changing z.
    while (size < ESCAPE_RADIUS * ESCAPE_RADIUS && steps < float(foam_steps)) {
        steps++;
        flung = size < dot(q, q) ? steps : flung;
        vec2 over_z = conjugate(z) / (size + 1e-12);
        w = times(times(q, w), over_z);
        w_slope -= times(slope, over_z);
        vec2 w_squared = times(w, w);
        slope = 2.0 * (times(z, slope) + times(w_squared, w_slope)) + vec2(1.0, 0.0);
        z = times(z, z) + w_squared + c;
        size = dot(z, z);
    }
    return Orbit(size < ESCAPE_RADIUS * ESCAPE_RADIUS ? 0.0 : steps, flung, z, w, slope);
}
