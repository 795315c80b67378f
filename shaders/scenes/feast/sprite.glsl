// What sprite.vert hands to each shape, and how a shape is built up from layers.
#include "lib/colour.glsl"
#include "lib/frame.glsl"
#include "lib/maths.glsl"

in vec2 at;
flat in vec4 colour;  // a display colour, and the sprite's opacity
flat in vec4 own;
flat in float pixel;
out vec4 painted;

// How much of this pixel a shape covers, given the distance out from its edge.
float inside(float outside) { return clamp(0.5 - outside / pixel, 0.0, 1.0); }

vec4 over(vec4 under, vec3 light, float cover) { return mix(under, vec4(light, 1.0), cover); }

// For round shapes. Blending is what a sprite costs, even where it adds nothing.
void skip_corners() {
    if (dot(at, at) >= 1.0) discard;
}

// A glow round a shape that has faded to nothing at the quad's edge.
float halo(float outside, float width) {
    float fall = 1.0 / (1.0 + max(outside, 0.0) / width);
    return fall * fall * (1.0 - smoothstep(0.5, 1.0, length(at)));
}
