flat in vec4 point_light;
out vec4 colour;

void main() { colour = point_light; }
