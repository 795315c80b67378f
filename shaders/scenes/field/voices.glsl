// How a rumour passes by contact: through the cells round the spot that a speaker faces.
#include "scenes/field/plane.glsl"

restrict buffer Voices { uint voices[]; };  // the newest rumour being spoken in each cell of the floor
uniform ivec2 floor_grid;

void speak(vec2 spot, uint rumour) {
    float share;
    for (int corner = 0; corner < 4; corner++) atomicMax(voices[cell_near(spot, floor_grid, corner, share)], rumour);
}

uint heard_at(vec2 spot) {
    ivec2 cell = min(ivec2(fract(to_uv(spot)) * vec2(floor_grid)), floor_grid - 1);
    return voices[cell.y * floor_grid.x + cell.x];
}
