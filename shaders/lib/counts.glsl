// The splats' storage. Atomics are what drawing costs, so a pixel's three channels share one word of
// 11, 11 and 10 bits. What a channel carries out of its bits is counted apart, so every sum is exact.
#include "lib/canvas.glsl"

// Four planes of cells: the words, and the carries of red, green and blue.
#if ON_CPU  // which reads an image five times as fast as a buffer
layout(r32ui) restrict uniform uimage2D quick_counts;
#define COUNTS_TEXEL(plane, cell) quick_counts, ivec2((cell & 4095u) + 4096u * uint(plane), cell >> 12)
#define COUNTS_ADD(plane, cell, amount) imageAtomicAdd(COUNTS_TEXEL(plane, cell), amount)
#define COUNTS_READ(plane, cell) imageLoad(COUNTS_TEXEL(plane, cell)).x
#define COUNTS_CLEAR(plane, cell) imageStore(COUNTS_TEXEL(plane, cell), uvec4(0u))
#else
restrict buffer Counts { uint counts_0[]; };
restrict buffer RedCarries { uint counts_1[]; };
restrict buffer GreenCarries { uint counts_2[]; };
restrict buffer BlueCarries { uint counts_3[]; };
#define COUNTS_ADD(plane, cell, amount) atomicAdd(counts_##plane[cell], amount)
#define COUNTS_READ(plane, cell) counts_##plane[cell]
#define COUNTS_CLEAR(plane, cell) counts_##plane[cell] = 0u
#endif

uniform float counts_per_particle;

// Pixels are stored in tiles of 8 by 4, a cache line each, and those in quarters of 4 by 2, which is what one
// memory request fetches. So neighbours on screen share their requests.
uint cell_of(uvec2 pixel) {
    uint tile = (pixel.y >> 2) * uint((canvas_size.x + 7) >> 3) + (pixel.x >> 3);
    return tile << 5 | (pixel.y & 2u) << 3 | (pixel.x & 4u) << 1 | (pixel.y & 1u) << 2 | (pixel.x & 3u);
}

uvec3 channels_of(uint word) { return uvec3(word & 2047u, (word >> 11) & 2047u, word >> 22); }

void add_counts(uint cell, uvec3 amount) {
    uint word = amount.r + (amount.g << 11) + (amount.b << 22);
    uvec3 sum = channels_of(COUNTS_ADD(0, cell, word)) + amount;
    uint red = sum.r >> 11, green = (sum.g + red) >> 11, blue = (sum.b + green) >> 10;
    if ((red | green | blue) != 0u) {
        if (red != 0u) COUNTS_ADD(1, cell, red);
        if (green != 0u) COUNTS_ADD(2, cell, green);
        if (blue != 0u) COUNTS_ADD(3, cell, blue);
    }
}

// Returns a cell's light, in particles, and empties it.
vec3 take_counts(uint cell) {
    uvec3 carried = uvec3(COUNTS_READ(1, cell), COUNTS_READ(2, cell), COUNTS_READ(3, cell));
    uint word = COUNTS_READ(0, cell);
    vec3 total = vec3(channels_of(word)) + vec3(carried) * vec3(2048.0, 2048.0, 1024.0);
    total.gb -= vec2(carried.rg);  // a carry out of one channel also landed in the next
    if (word != 0u) COUNTS_CLEAR(0, cell);
    if (carried != uvec3(0u)) {
        COUNTS_CLEAR(1, cell);
        COUNTS_CLEAR(2, cell);
        COUNTS_CLEAR(3, cell);
    }
    return max(total, 0.0) / counts_per_particle;
}
