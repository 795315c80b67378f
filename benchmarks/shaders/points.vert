uniform vec2 half_world;
in vec4 particle;
in vec4 light;
flat out vec4 point_light;

void main() {
    gl_Position = vec4(particle.xy / half_world, 0.0, 1.0);
    point_light = light;
}
