// Bakes the look's palette() into the strip.
layout(local_size_x = 64) in;
#include "lib/colour.glsl"
#include "lib/maths.glsl"
#include "lib/gradient.glsl"
#include "render/venue_colours.glsl"
#include "palette"

layout(rgba32f) uniform image2D strip;
uniform float share;

void main() {
    ivec2 entry = ivec2(gl_GlobalInvocationID.x, 0);
    float phase = fract((float(entry.x) + 0.5) / float(imageSize(strip).x) + look_palette_shift);
    vec3 colour = palette(phase);
    vec3 light = to_light(clamp(mix(colour, vec3(0.0), isnan(colour)), 0.0, 1.0));
    if (venue_colour_count > 0) light = venue_palette(there_and_back(phase)) * peak(light);
    if (share < 1.0) light = mix(imageLoad(strip, entry).rgb, light, share);
    imageStore(strip, entry, vec4(light, 1.0));
}
