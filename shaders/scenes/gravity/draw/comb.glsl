// A blur along the arms. Across them the picture stays sharp, so a few stars make streams and not blotches.
#include "lib/canvas.glsl"
#include "scenes/gravity/draw/discs.glsl"
#include "scenes/gravity/draw/sight.glsl"

const int TEETH = 10;  // samples to each side
const float PITCH = 0.3;  // arms trail
const float LONGEST = 0.8;  // to each side, as a share of the distance from the core

vec2 middles[GALAXIES];
vec3 axes[GALAXIES];

// The way along an arm at a place. Its length is about the distance from the nearer core, but 0 half way between two.
vec2 along_arm(vec2 place) {
    vec3 sum = vec3(0.0);
    for (int galaxy = 0; galaxy < GALAXIES; galaxy++) {
        vec3 arm = in_disc(place - middles[galaxy], axes[galaxy]), way = cross(axes[galaxy], arm) - PITCH * arm;
        float squared = dot(arm, arm) + 1e-4;
        sum += vec3(way.xy, 1.0) / (squared * squared);
    }
    return sum.xy / sum.z;
}

vec2 at_most(vec2 step, float longest) { return step * min(longest * inversesqrt(dot(step, step) + 1e-12), 1.0); }

// The mean of a map, whose blobs are `breadth` cells across, over up to so many `blobs` of the arm through `uv`.
// It leaves in `blobs` how many it took.
vec4 combed(sampler2D map, vec2 uv, float breadth, inout float blobs) {
    for (int galaxy = 0; galaxy < GALAXIES; galaxy++) {
        middles[galaxy] = to_view(core_position(galaxy) - view_centre).xy;
        axes[galaxy] = spins[galaxy] * view_axes * inversesqrt(dot(spins[galaxy], spins[galaxy]) + 1e-3);
    }
    vec2 half_screen = vec2(aspect, 1.0), ahead_at = (2.0 * uv - 1.0) * half_screen, behind_at = ahead_at;
    float blob = 2.0 * breadth / float(textureSize(map, 0).y), weights = 1.0;
    float gap = blob * min(blobs / float(TEETH), 0.6);  // any wider, and the teeth would show
    blobs = min(gap * float(TEETH), LONGEST * length(along_arm(ahead_at))) / blob;
    vec4 sum = textureLod(map, uv, 0.0);
    for (int tooth = 1; tooth <= TEETH; tooth++) {
        ahead_at += at_most(LONGEST / float(TEETH) * along_arm(ahead_at), gap);
        behind_at -= at_most(LONGEST / float(TEETH) * along_arm(behind_at), gap);
        float weight = smoothstep(0.0, 1.0, 1.0 - float(tooth) / float(TEETH + 1));
        sum += weight * (textureLod(map, ahead_at / half_screen * 0.5 + 0.5, 0.0)
            + textureLod(map, behind_at / half_screen * 0.5 + 0.5, 0.0));
        weights += 2.0 * weight;
    }
    return sum / weights;
}
