// The splats' storage. Atomics are what drawing costs, so a pixel's three channels share one word of
// 11, 11 and 10 bits. What a channel carries out of its bits is counted apart, so every sum is exact.
#include "lib/canvas.glsl"

restrict buffer Counts { uint counts[]; };
// A buffer each, so that an 8K canvas fits the 128 MB that llvmpipe's bindings hold.
restrict buffer RedCarries { uint red_carries[]; };
restrict buffer GreenCarries { uint green_carries[]; };
restrict buffer BlueCarries { uint blue_carries[]; };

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
    uvec3 sum = channels_of(atomicAdd(counts[cell], word)) + amount;
    uint red = sum.r >> 11, green = (sum.g + red) >> 11, blue = (sum.b + green) >> 10;
    if ((red | green | blue) != 0u) {
        if (red != 0u) atomicAdd(red_carries[cell], red);
        if (green != 0u) atomicAdd(green_carries[cell], green);
        if (blue != 0u) atomicAdd(blue_carries[cell], blue);
    }
}

// Returns a cell's light, in particles, and empties it.
vec3 take_counts(uint cell) {
    uvec3 carried = uvec3(red_carries[cell], green_carries[cell], blue_carries[cell]);
    uint word = counts[cell];
    vec3 total = vec3(channels_of(word)) + vec3(carried) * vec3(2048.0, 2048.0, 1024.0);
    total.gb -= vec2(carried.rg);  // a carry out of one channel also landed in the next
    if (word != 0u) counts[cell] = 0u;
    if (carried != uvec3(0u)) red_carries[cell] = green_carries[cell] = blue_carries[cell] = 0u;
    return max(total, 0.0) / counts_per_particle;
}
