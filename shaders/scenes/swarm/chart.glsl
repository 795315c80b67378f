// With millions of particles, what depends on their place alone is looked up in a chart that chart.comp draws.
// It covers the whole plane: finely on the screen, and ever more coarsely away from it.
#include "lib/canvas.glsl"
#include "scenes/swarm/cohorts.glsl"

uniform sampler2D chart_pulls;   // the players' pull, and the air's drift
uniform sampler2D chart_pushes;  // their wakes and the turbulence

vec2 chart_reach() { return 1.2 * WORLD * vec2(aspect, 1.0); }

vec4 chart_read(sampler2D layer, vec2 position) {
    vec2 reach = chart_reach();
    return textureLod(layer, 0.5 + 0.5 * position * inversesqrt(position * position + reach * reach), 0.0);
}

vec2 chart_position(vec2 uv) { return chart_reach() * (uv - 0.5) * inversesqrt(uv - uv * uv); }
