// The dust along each line of sight, summed in integers: its amount, and that times its nearness.
restrict buffer Columns { int columns[]; };
uniform ivec2 dust_size;

const float PER_DEPTH = 4096.0;

int column_at(ivec2 cell) { return 2 * (cell.y * dust_size.x + cell.x); }
