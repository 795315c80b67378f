// Finds the light that only look.highlights per cent of the screen exceeds, and moves the exposure toward it.
layout(local_size_x = 1024) in;
#include "lib/colour.glsl"

uniform sampler2D light;
uniform float unit;  // the density that `light` holds as 1
uniform float follow;
buffer Exposure { float gain; };

const uint BINS = 256u;
const float DIMMEST = -3.0, STOPS = 16.0;  // an almost empty screen is not turned up without end
const float HIGHLIGHT = 1.0;  // what that light is exposed to
shared uint histogram[BINS];

void main() {
    uint thread = gl_LocalInvocationID.x;
    if (thread < BINS) histogram[thread] = 0u;
    barrier();
    ivec2 size = textureSize(light, 0);
    int texels = size.x * size.y;
    for (int i = int(thread); i < texels; i += 1024) {
        float stops = log2(peak(texelFetch(light, ivec2(i % size.x, i / size.x), 0).rgb) * unit + 1e-9);
        atomicAdd(histogram[uint(clamp((stops - DIMMEST) / STOPS, 0.0, 0.999) * float(BINS))], 1u);
    }
    barrier();
    if (thread != 0u) return;

    float above = float(texels) * look_highlights / 100.0;
    uint bin = BINS - 1u;
    for (; bin > 0u && float(histogram[bin]) < above; bin--) above -= float(histogram[bin]);
    float level = exp2(DIMMEST + (float(bin) + 0.5) / float(BINS) * STOPS);
    float wanted = look_auto_exposure ? HIGHLIGHT / level : 0.25;
    gain = follow < 1.0 ? gain * pow(wanted / gain, follow) : wanted;
}
