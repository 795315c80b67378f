// A pass with one thread for each texel of the image that it writes.
// A store outside an image does nothing, and llvmpipe reads uniforms more quickly where no thread has returned.
layout(local_size_x = 16, local_size_y = 8) in;

ivec2 this_texel() { return ivec2(gl_GlobalInvocationID.xy); }

bool is_outside(ivec2 size) { return any(greaterThanEqual(this_texel(), size)); }

vec2 texel_centre(ivec2 size) { return (vec2(this_texel()) + 0.5) / vec2(size); }

// The mean of four filtered samples, `reach` to each side.
vec4 sample_round(sampler2D image, vec2 uv, vec2 reach) {
    return 0.25 * (textureLod(image, uv + reach, 0.0) + textureLod(image, uv - reach, 0.0)
        + textureLod(image, uv + vec2(reach.x, -reach.y), 0.0) + textureLod(image, uv - vec2(reach.x, -reach.y), 0.0));
}
