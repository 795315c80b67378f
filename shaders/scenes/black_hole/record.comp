// Adds this frame's ticks to the trails.
layout(local_size_x = 32) in;
#include "lib/frame.glsl"
#include "scenes/black_hole/planet.glsl"
#include "scenes/black_hole/trails.glsl"

void main() {
    int slot = int(gl_GlobalInvocationID.x);
    for (int ago = 0; ago < ticks; ago++) {
        trails[trail_index(slot, tick + uint(ticks - ago))] = position_before(slot, float(ago));
    }
}
