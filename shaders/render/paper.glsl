// The paper finish. Light becomes pigment of its own hue, which takes light away from the paper.
#include "lib/colour.glsl"
#include "lib/random.glsl"
#include "render/venue_colours.glsl"

const vec3 PAPER = vec3(0.965, 0.945, 0.905);  // a display colour, as in dimo/render/stamps.py
const vec3 INK = vec3(1.25, 1.1, 0.8);         // what white light becomes: a blue black

float bumps(vec2 at) {
    uvec2 cell = uvec2(ivec2(floor(at)) + 65536);
    vec2 part = smoothstep(0.0, 1.0, fract(at));
    uint corner = cell.x + 40503u * cell.y;
    vec4 heights = vec4(fraction(hash(corner)), fraction(hash(corner + 1u)), fraction(hash(corner + 40503u)),
        fraction(hash(corner + 40504u)));
    vec2 across = mix(heights.xz, heights.yw, part.x);
    return 2.0 * mix(across.x, across.y, part.y) - 1.0;
}

// The paper's grain, from -1 in a pit to 1. It fades where the pixels are too coarse for it.
float tooth_at(vec2 place, int rows) {
    return bumps(mat2(0.8, 0.6, -0.6, 0.8) * place * 190.0) * min(float(rows) / 800.0, 1.0);
}

// What one full wash takes from each channel. `colour` is a display colour at full strength.
vec3 absorbance(vec3 colour) {
#if HAS_VENUE_COLOURS
    return venue_pigment(colour);
#else
    // Pure yellow, green and cyan are hardly darker than paper, so they become ochre, sap green and teal.
    float grey = least(colour);
    vec3 pure = (colour - grey) / (1.0 - grey + 1e-4);
    pure.g *= 1.0 + 0.7 * pure.r * (1.0 - pure.g);  // or gold would turn to rust
    vec3 pigment = -log(mix(vec3(0.15, 0.2, 0.22), vec3(0.89, 0.69, 0.7), pure));
    return mix(pigment, INK, smoothstep(0.35, 1.0, grey));
#endif
}

// Thick pigment is dark whatever its hue.
vec3 laid(vec3 colour, float washes) { return absorbance(colour) * washes + 0.11 * washes * washes * INK; }

// How many washes a light becomes.
float pigment_for(float light, float around, float tooth) {
    light = (light + 0.5 * look_bloom * around) / (1.0 + look_clarity * around) * exp2(look_pigment);
    light *= light / (light + 0.012);  // the faintest haze leaves the paper clean
    float washes = 0.98 * pow(light + 1e-9, 0.66);
    washes *= inversesqrt(1.0 + washes * washes / 7.0);
    return washes * (1.0 - 0.16 * tooth / (1.0 + washes));  // it settles in the pits
}

vec3 on_paper(vec3 taken, float tooth) { return PAPER * (1.0 + 0.008 * tooth) * exp(-taken); }
