// A convolution is a product of spectra. It is conjugated, so that the forward transform takes it back.
#include "lib/maths.glsl"
#include "scenes/field/mesh.glsl"

restrict buffer Spectrum { vec4 spectrum[]; };
restrict readonly buffer Kernels { vec4 kernels[]; };
uniform float scale;

void main() {
    // Sharing a particle between four cells blurs it, and so does reading between cells. This undoes both.
    vec2 angle = PI * signed_cell() / vec2(mesh), sharpen = 1.0 + angle * angle * 2.0 / 3.0;
    vec2 density = spectrum[this_index()].xy * scale * sharpen.x * sharpen.y;
    vec4 kernel = kernels[this_index()];
    spectrum[this_index()] = vec4(turned(kernel.xy, density), turned(kernel.zw, density)) * vec4(1, -1, 1, -1);
}
