// One triangle that covers the viewport.
uniform bvec2 flip;
out vec2 uv;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
    uv = mix(corner, 1.0 - corner, bvec2(flip.x, !flip.y));  // the picture is stored top row first
}
