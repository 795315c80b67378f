// How far the picture stands out from its ground, at the points of a coarse grid.
layout(local_size_x = 8, local_size_y = 8) in;

uniform sampler2D picture;
restrict writeonly buffer Samples { float samples[]; };
uniform ivec2 grid;
uniform vec3 ground;

void main() {
    ivec2 point = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(point, grid))) return;
    vec3 colour = abs(textureLod(picture, (vec2(point) + 0.5) / vec2(grid), 0.0).rgb - ground);
    samples[point.y * grid.x + point.x] = max(colour.r, max(colour.g, colour.b));
}
