#include "lib/canvas.glsl"

layout(rgba16f) writeonly uniform image2D paint_layer;

// Sets one pixel. `light` is linear, and 1 is bright; more blooms. `cover` hides that share of the splats.
void paint(ivec2 pixel, vec3 light, float cover) {
    if (is_on_canvas(pixel)) imageStore(paint_layer, pixel, vec4(clamp(light, 0.0, 60000.0), cover));
}
