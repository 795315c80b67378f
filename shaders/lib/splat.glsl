// Adding light to the canvas. `light` is linear: 1 is a full particle, and up to a million is allowed.
// `dither` is any number from 0 to 1 that varies between particles; it keeps faint light from rounding away.
#include "lib/counts.glsl"

const uint NO_CELL = 0xffffffffu;

uint cell_at(vec2 pixels) {
    bool is_inside = all(greaterThanEqual(pixels, vec2(0.0))) && all(lessThan(pixels, vec2(canvas_size)));
    return is_inside ? cell_of(uvec2(pixels)) : NO_CELL;
}

uvec3 counts_of(vec3 light, float dither) { return uvec3(light * counts_per_particle + dither); }

void splat_cell(uint cell, vec3 light, float dither) {
    uvec3 amount = counts_of(light, dither);
    if (cell != NO_CELL && amount != uvec3(0u)) add_counts(cell, amount);
}

void splat(vec2 pixels, vec3 light, float dither) { splat_cell(cell_at(pixels), light, dither); }

// For a lone bright star: shared between four pixels, so that it glides.
void splat_smoothly(vec2 pixels, vec3 light, float dither) {
    vec2 far = fract(pixels - 0.5), near = 1.0 - far;
    splat(pixels + vec2(-0.5, -0.5), light * near.x * near.y, dither);
    splat(pixels + vec2(0.5, -0.5), light * far.x * near.y, dither);
    splat(pixels + vec2(-0.5, 0.5), light * near.x * far.y, dither);
    splat(pixels + vec2(0.5, 0.5), light * far.x * far.y, dither);
}
