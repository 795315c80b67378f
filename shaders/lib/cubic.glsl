// A cubic B-spline from four filtered samples, so that no cell shows.
vec4 cubic(sampler2D grid, vec2 uv) {
    vec2 size = vec2(textureSize(grid, 0)), at = uv * size - 0.5, f = fract(at), g = 1.0 - f;
    vec2 upper = (1.0 + f * (3.0 + f * (3.0 - 2.0 * f))) / 6.0;
    vec2 low = (at - f + 0.5 - g * g * g / (6.0 - 6.0 * upper)) / size;
    vec2 high = (at - f + 1.5 + f * f * f / (6.0 * upper)) / size;
    return mix(mix(textureLod(grid, low, 0.0), textureLod(grid, vec2(high.x, low.y), 0.0), upper.x),
               mix(textureLod(grid, vec2(low.x, high.y), 0.0), textureLod(grid, high, 0.0), upper.x), upper.y);
}
