// From the plane of the orbits to the screen. Lengths are in a Player's units, and G times the hole's mass is 1.
#include "lib/canvas.glsl"
#include "lib/maths.glsl"

uniform vec2 tilt;  // the heading() of the angle between the line of sight and the pole
uniform vec2 roll;  // and of the angle that the picture is turned by
uniform float horizon;  // the Schwarzschild radius, as far as light feels it

struct Image {
    vec2 place;
    float gain;  // how much the lens magnifies it
};

// z is toward the viewer.
vec3 to_view(vec3 point) {
    vec2 tipped = turned(point.yz, tilt * vec2(1.0, -1.0));
    return vec3(turned(vec2(point.x, tipped.x), roll), tipped.y);
}

// Beloborodov's approximation to the bending of light (2002). view.py has its inverse.
Image direct_image(vec3 seen) {
    float r = length(seen) + 1e-6, straight = dot(seen.xy, seen.xy) + 1e-12;
    float bent = horizon * (r - seen.z) * (r - seen.z) / r;
    return Image(seen.xy * sqrt(1.0 + bent / straight), min(1.0 + 0.5 * bent / straight, 8.0));
}

// Light that goes round the other side of the hole. It meets the direct image straight behind, and otherwise
// hugs the shadow. This is a likeness, not a solution.
Image second_image(vec3 seen) {
    float r = length(seen) + 1e-6, side = length(seen.xy) / r + 1e-6, ring = 2.0 * sqrt(horizon * r);
    float share = 1.0 + 0.45 * (1.0 + seen.z / r + side);
    share = 1.0 / (share * share * share);
    float reach = black_hole_size + max(ring - black_hole_size, 0.0) * share;
    float gain = min(0.5 * reach * ring * share / (r * r * side * side), 8.0);
    return Image(-seen.xy / (side * r) * reach, gain * (1.0 - smoothstep(2.0, 5.0, r / black_hole_size)));
}

bool is_eclipsed(vec3 seen, vec2 place) {
    return seen.z < 0.0 && dot(place, place) < black_hole_size * black_hole_size;
}
