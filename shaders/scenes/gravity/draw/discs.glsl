// The galaxies as flat discs, for what is worked out on the screen.
uniform vec3 spins[2];  // each disc's axis, times its orbital speed

// From a disc's middle to the point of it that is seen at this offset. `spin` is as the view has it.
vec3 in_disc(vec2 offset, vec3 spin) {
    return vec3(offset, -dot(spin.xy, offset) * spin.z / (spin.z * spin.z + 0.05 * dot(spin, spin) + 1e-12));
}
