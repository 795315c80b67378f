#include "lib/colour.glsl"

uniform sampler2D atlas;
uniform bool is_light;  // the texture holds linear light, not display colours
in vec2 uv;
in vec4 vertex_tint;
out vec4 colour;

void main() {
    vec4 texel = texture(atlas, uv);
    colour = vertex_tint * (is_light ? vec4(to_display(texel.rgb), texel.a) : texel);
}
