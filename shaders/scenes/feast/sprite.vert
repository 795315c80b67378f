// One quad for each sprite.
#include "lib/canvas.glsl"

in mat3x4 sprite;  // place, half its height and half its width; colour and opacity; its shape's own values

out vec2 at;  // from -1 to 1 up the quad, and in the same unit across it
flat out vec4 colour;
flat out vec4 own;
flat out float pixel;

void main() {
    vec4 pose = sprite[0];
    vec2 size = max(pose.wz, 1e-4), corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    at = corner * size / size.y;
    colour = sprite[1];
    own = sprite[2];
    pixel = 2.0 / (float(canvas_size.y) * size.y);
    gl_Position = vec4((pose.xy + corner * size) / vec2(aspect, 1.0), 0.0, 1.0);
}
