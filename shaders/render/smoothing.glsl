// Where particles are sparse, detail is only their graininess. So a level keeps its difference from the
// smoothed level below only as far as that stands out from the noise of counting: veils melt, folds stay sharp.
#include "lib/colour.glsl"

uniform sampler2D fine;
uniform sampler2D coarse;
uniform float samples;  // the particles in one texel of `fine`, at a density of 1

vec3 smoothed(ivec2 texel, vec2 uv) {
    vec3 sharp = texelFetch(fine, texel, 0).rgb, soft = textureLod(coarse, uv, 0.0).rgb;
    float detail = dot(sharp - soft, sharp - soft);
    float noise = 6.0 * look_smoothing * look_smoothing * peak(max(sharp, soft)) / samples;
    float trust = detail / (detail + noise + 1e-20);
    float texel_size = 1080.0 / float(textureSize(fine, 0).y);
    return mix(soft, sharp, trust * trust * (1.0 - smoothstep(texel_size, 3.0 * texel_size, look_particle_size)));
}
