// Empties the deposits into the transform's input.
#include "scenes/field/mesh.glsl"

restrict buffer Deposits { uint deposits[]; };
writeonly buffer Result { vec4 result[]; };

void main() {
    result[this_index()] = vec4(float(deposits[this_index()]), 0.0, 0.0, 0.0);
    deposits[this_index()] = 0u;
}
