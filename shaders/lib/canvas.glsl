uniform ivec2 canvas_size;
uniform float aspect;

// Between a Player's units and pixels, which count from the bottom left. A pixel's centre is at .5.
vec2 to_pixels(vec2 place) { return (place / vec2(aspect, 1.0) * 0.5 + 0.5) * vec2(canvas_size); }
vec2 to_place(vec2 pixels) { return (pixels / vec2(canvas_size) * 2.0 - 1.0) * vec2(aspect, 1.0); }

bool is_on_canvas(ivec2 pixel) { return all(lessThan(uvec2(pixel), uvec2(canvas_size))); }
