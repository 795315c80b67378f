// Shades each bubble as a soap film.
layout(local_size_x = 8, local_size_y = 8) in;
#include "scenes/foam/orbit.glsl"
#include "lib/frame.glsl"
#include "lib/paint.glsl"
#include "lib/palette.glsl"

uniform vec2 centre;
uniform vec2 span;
uniform int samples;

vec3 light_at(vec2 place, float pixel) {
    Orbit orbit = orbit_of(centre + times(span, place));
    float log_z = 0.5 * log(clamp(dot(orbit.z, orbit.z), 4.0, 1e30));
    float time = orbit.steps - log2(log_z);
    // From 0 in the middle of a bubble to 1 at its wall.
    float depth = exp2(orbit.flung - time), radius = exp(-0.5 * depth);
    vec2 inward = times(conjugate(times(orbit.slope, span)), orbit.z) / dot(orbit.z, orbit.z);
    float to_wall = log_z / length(inward);
    vec2 normal = -direction_of(inward) * radius;

    float film = radius * radius;
    float age = log2(max(time, 0.0) + 2.0);
    vec3 colour = palette_light(foam_colour_cycles * (0.42 * age + 0.15 * film) + cycle(90.0));
    float rim = 1.0 / (1.0 + 5.0 * depth + 30.0 * depth * depth);
    float near = 1.0 / (1.0 + to_wall / 0.03), wall = 1.0 / (1.0 + to_wall / 0.002);
    vec2 glint = normal - vec2(-0.4, 0.5);
    float shine = 1.0 / (1.0 + 150.0 * dot(glint, glint));
    float under = max(dot(normal, vec2(0.6, -0.8)), 0.0) * min(depth, 1.0);
    vec3 light = colour * (0.002 + rim * (0.7 * near * near + 3.0 * wall * wall) + 0.5 * film * under * under) + (0.8 * colour + 0.5) * shine * shine;
    float resolved = smoothstep(0.0, 0.1 * pixel, to_wall);
    light = mix(colour * 0.35, light, resolved) * 1.5 * (1.0 - smoothstep(0.3, 1.0, time / float(foam_steps)));
    return orbit.steps > 0.0 && !isnan(light.r) ? light : vec3(0.0);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    vec3 light = vec3(0.0);
    for (int i = 0; i < samples; i++) {
        vec2 within = vec2((float(i) + 0.5) / float(samples), fract(0.5 + 0.618034 * float(i)));
        light += light_at(to_place(vec2(pixel) + within), 2.0 / float(canvas_size.y));
    }
    paint(pixel, light / float(samples), 0.0);
}
