// Puts one of the bodies' buffers in the order of the sorted items.
layout(local_size_x = 256) in;
#include "lib/thread.glsl"

restrict readonly buffer Items { uvec2 items[]; };  // as in items.glsl
restrict readonly buffer Before { uvec4 before[]; };
restrict writeonly buffer After { uvec4 after[]; };

uniform uint item_count;

void main() {
    uint slot = thread_index();
    if (slot < item_count) after[slot] = before[items[slot].x & 0xfffffffu];
}
