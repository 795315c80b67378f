// Empties the deposits into the transform's input: those of the two fields are its real and imaginary parts.
#include "scenes/field/mesh.glsl"

restrict buffer Deposits { uvec2 deposits[]; };
writeonly buffer Result { vec2 result[]; };

void main() {
    result[this_index()] = vec2(deposits[this_index()]);
    deposits[this_index()] = uvec2(0u);
}
