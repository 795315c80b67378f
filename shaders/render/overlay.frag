uniform sampler2D atlas;
in vec2 uv;
in vec4 vertex_tint;
out vec4 colour;

void main() { colour = vertex_tint * texture(atlas, uv); }
