// Steps the disc's particles and splats them, in one pass over memory.
layout(local_size_x = 256) in;
#include "lib/colour.glsl"
#include "lib/frame.glsl"
#include "lib/palette.glsl"
#include "lib/quick_reading.glsl"
#include "lib/random.glsl"
#include "lib/splat.glsl"
#include "scenes/black_hole/disc.glsl"
#include "scenes/black_hole/view.glsl"

layout(rgba32f) restrict readonly uniform image2D stream_lights;
layout(rgba32f) restrict readonly uniform image2D stream_traits;
uniform float dust_light;  // of one particle

#ifdef IS_TORN
uniform sampler2D tear;  // see tear.comp

void tear_at(inout vec2 place, inout vec3 light) {
    vec3 torn = textureLod(tear, place / vec2(aspect, 1.0) * 0.5 + 0.5, 0.0).xyz;
    float flare = black_hole_flare * torn.z;
    place += torn.xy;
    light = light * (1.0 + 0.5 * flare) + 0.5 * flare * torn.z * peak(light) * to_light(black_hole_flare_colour);
}
#endif

// Hotter toward the hole, and brighter and hotter on the side that comes toward us.
vec3 light_of(vec4 own, vec4 traits, float r, float approach, float age) {
    float inner = black_hole_size / r;
    float shift = 1.0 + black_hole_beaming * clamp(approach * sqrt(0.4 * black_hole_size), -0.6, 0.6);
    float heat = log(black_hole_disc_size / r * shift) / log(max(black_hole_disc_size / black_hole_size, 2.0));
    vec3 light = palette_light(0.5 * clamp(heat + black_hole_colour_spread * traits.x, 0.0, 1.0));
    light = mix(light, own.rgb, traits.y * (1.0 - smoothstep(0.1, 0.6, age)));
    float fade = max(smoothstep(0.0, 0.08, age), traits.y) * (1.0 - smoothstep(0.85, 1.0, age))
        * (1.0 - smoothstep(0.7, 1.0, inner));
    return light * own.a * fade * shift * shift * (0.25 + 0.55 * min(r, 2.0));
}

void main() {
    uint i = thread_index(), number = chunk.x + i;
#if ON_CPU  // where a return would save nothing, and slow all that follows
    vec4 motion = uintBitsToFloat(quick_read(i));
    bool is_shown = i < chunk.y && !is_swallowed(motion);
#else
    if (i >= chunk.y) return;
    vec4 motion = particles[i];
    if (is_swallowed(motion)) return;
    bool is_shown = true;
#endif
    vec2 stir = stir_at(motion);
    for (int done = 0; done < ticks; done++) motion = sunk(motion, 1.0, stir);
    if (is_shown) particles[i] = motion;

    vec2 position = motion.xy, velocity = motion.zw;
    uint luck = hash(number + tick * 0x9e3779b9u);
    vec4 own = imageLoad(stream_lights, entry_of(number)), traits = imageLoad(stream_traits, entry_of(number));
    position -= velocity * pace * (lag + 0.5 * min(elapsed, 2.0) * fraction(luck));
    vec3 seen = to_view(vec3(position, dot(traits.zw, position)));
    float age = age_of(cohort_of(number)) / float(COHORTS);
    vec3 light = light_of(own, traits, length(position) + 1e-6, -velocity.y * tilt.y, age);

    // A particle is drawn in one of its two images, each as often as it is bright.
    Image direct = direct_image(seen), second = second_image(seen);
    float gain = direct.gain + second.gain * min(black_hole_lensing, 1.0);
    bool is_direct = fraction(luck << 10) * gain < direct.gain;
    bool is_hidden = is_eclipsed(seen, direct.place);
    is_shown = is_shown && !(is_direct && is_hidden);
    vec2 place = is_direct ? direct.place : second.place;
#ifdef IS_TORN
    tear_at(place, light);
#endif
    splat(is_shown ? to_pixels(place) : vec2(-1.0), min(light * gain * dust_light, 1e6), fraction(luck << 20));
}
