// Where particles are sparse, detail is only their graininess. So a level keeps its difference from the
// smoothed level below only as far as that stands out from the noise of counting: veils melt, folds stay sharp.
#include "lib/colour.glsl"

uniform sampler2D fine;
uniform sampler2D coarse;
uniform float samples;  // the particles in one texel of `fine`, at a density of 1

// A particle's least width in pixels at 1080p. On a poster a finer one would burn out, and lose its light.
const float FINEST = 0.38;

vec3 smoothed(ivec2 texel, vec2 uv) {
    vec3 sharp = texelFetch(fine, texel, 0).rgb, soft = textureLod(coarse, uv, 0.0).rgb;
    float grain = look_smoothing * look_smoothing / samples;
    float standing_out = dot(sharp - soft, sharp - soft) - 3.0 * grain * peak(max(sharp, soft));
    float detail = 0.12 * peak(soft) * peak(soft) + 0.3 * max(standing_out, 0.0) + 1e-20;
    float trust = detail / (detail + grain * peak(mix(soft, sharp, 0.5)));
    float texel_size = 1080.0 / float(textureSize(fine, 0).y);
    return mix(soft, sharp, trust * (1.0 - smoothstep(texel_size, 3.0 * texel_size, max(look_particle_size, FINEST))));
}
