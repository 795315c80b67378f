// The wrapping plane, with its origin in the middle of the screen.
uniform vec2 world;     // its width and height
uniform float spacing;  // the length that the settings count in

const float HALF_HEIGHT = 420.0;

vec2 wrapped(vec2 position) { return position - world * floor(position / world + 0.5); }

vec2 to_uv(vec2 position) { return position / world + 0.5; }

// One of the four cells of a wrapping grid that share a position, and its share.
int cell_near(vec2 position, ivec2 grid, int corner, out float share) {
    vec2 at = fract(to_uv(position)) * vec2(grid) - 0.5;
    vec2 shares = abs(vec2(1 - (corner & 1), 1 - (corner >> 1)) - fract(at));
    share = shares.x * shares.y;
    ivec2 cell = ivec2(floor(at)) + ivec2(corner & 1, corner >> 1);
    cell += grid * (ivec2(lessThan(cell, ivec2(0))) - ivec2(greaterThanEqual(cell, grid)));
    return cell.y * grid.x + cell.x;
}
