// A coarse map of the screen, with four sums along each line of sight, kept in integers.
#include "lib/canvas.glsl"

restrict buffer Columns { ivec4 columns[]; };
uniform ivec2 map_size;

const float PER_UNIT = 4096.0;

int column_at(ivec2 cell) { return cell.y * map_size.x + cell.x; }

// Shares the amounts between the four cells round a place.
void lay(vec2 place, vec4 amounts) {
    vec2 at = (place / vec2(aspect, 1.0) * 0.5 + 0.5) * vec2(map_size) - 0.5;
    for (int corner = 0; corner < 4; corner++) {
        ivec2 cell = ivec2(floor(at)) + ivec2(corner & 1, corner >> 1);
        vec2 weight = 1.0 - abs(at - vec2(cell));
        ivec4 share = ivec4(round(amounts * weight.x * weight.y * PER_UNIT));
        if (all(lessThan(uvec2(cell), uvec2(map_size)))) {
            if (amounts.x != 0.0) atomicAdd(columns[column_at(cell)].x, share.x);
            if (amounts.y != 0.0) atomicAdd(columns[column_at(cell)].y, share.y);
            if (amounts.z != 0.0) atomicAdd(columns[column_at(cell)].z, share.z);
            if (amounts.w != 0.0) atomicAdd(columns[column_at(cell)].w, share.w);
        }
    }
}
