// The view, and the galaxies' cores.
// All this changes in every frame, and one uniform is quicker to hand over than six.
uniform vec3 sight[9];
#define view_axes mat3(sight[0], sight[1], sight[2])
#define view_centre sight[3]
#define ahead sight[8].x         // how much later the bodies' state is than the moment to draw
#define screen_light sight[8].y  // what would fill the screen evenly with a density of 1

vec3 core_position(int galaxy) { return galaxy == 0 ? sight[4] : sight[6]; }
vec3 core_velocity(int galaxy) { return galaxy == 0 ? sight[5] : sight[7]; }
float magnification() { return sight[8].z; }

vec3 to_view(vec3 offset) { return offset * view_axes * magnification(); }
