// Unseen mass, fixed round the origin, in which orbits far out all have the speed gravity.halo.
const float HALO_CORE = 1.5;

vec4 halo_pull(vec3 position) {
    float squared = dot(position, position) + HALO_CORE * HALO_CORE;
    return gravity_halo * gravity_halo * vec4(-position / squared, 0.5 * log(squared / 1e4));
}
