// A convolution is a product of spectra. It is conjugated, so that the forward transform takes it back.
#define CELL vec2
#include "lib/maths.glsl"
#include "scenes/field/mesh.glsl"
#include "scenes/field/source.glsl"

restrict readonly buffer Kernels { vec4 kernels[]; };
restrict writeonly buffer Result { vec4 result[]; };
uniform float scale;
uniform int span;  // SPAN in deposit.comp

void main() {
    // The two fields' spectra are told apart by how they mirror.
    ivec2 cell = this_cell(), mirror = -cell & (mesh - 1);
    vec2 here = source_at(cell.y * mesh.x + cell.x), there = source_at(mirror.y * mesh.x + mirror.x) * vec2(1, -1);
    vec2 density = 0.5 * (this_layer() == 0 ? here + there : quarter_turn(there - here));

    // Sharing a particle between cells blurs it, and so does reading between cells. This undoes both.
    vec2 angle = PI * signed_cell() / vec2(mesh), squared = angle * angle;
    vec2 sinc = 1.0 - squared / 6.0 * (1.0 - squared / 20.0 * (1.0 - squared / 42.0));
    density *= scale * pow(sinc.x * sinc.y, -float(span + 4));
    vec4 kernel = kernels[this_index()];
    result[this_index()] = vec4(turned(kernel.xy, density), turned(kernel.zw, density)) * vec4(1, -1, 1, -1);
}
