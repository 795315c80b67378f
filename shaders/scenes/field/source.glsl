// What a pass over the mesh reads. A CELL is one complex number (vec2) or two (vec4).
#include "lib/quick_reading.glsl"

restrict readonly buffer Source { CELL source[]; };

CELL source_at(int i) {
#if ON_CPU
    bool is_pair = CELL(0.0).length() == 4;
    uvec4 item = quick_read(uint(is_pair ? i : i >> 1));
    return CELL(uintBitsToFloat(is_pair || (i & 1) == 0 ? item : item.zwxy));
#else
    return source[i];
#endif
}
