// Dear ImGui's triangles, in pixels from the top left.
uniform vec2 screen_size;
in vec2 position;
in vec2 atlas_place;
in vec4 tint;
out vec2 uv;
out vec4 vertex_tint;

void main() {
    gl_Position = vec4((position / screen_size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
    uv = atlas_place;
    vertex_tint = tint;
}
