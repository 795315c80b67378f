// The canvas's two layers, for the passes that combine them.
#include "render/smoothing.glsl"

uniform sampler2D coarsest;
uniform sampler2D painted;
#if HAS_SPLATS
readonly buffer Exposure { float gain; };
uniform float splat_unit;  // the density that the splats hold as 1
#endif

vec3 combined(vec3 splats, vec4 paint) {
#if HAS_SPLATS
    paint.rgb += splats * (gain * splat_unit) * (1.0 - paint.a);
#endif
    return paint.rgb * exp2(look_exposure);
}
