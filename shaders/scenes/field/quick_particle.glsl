// A whole particle at once, for the passes that are given Crowd.chunks(is_quick=True).
#include "lib/quick_reading.glsl"
#include "scenes/field/particle.glsl"

// A thread beyond the last particle gets that one.
Particle particle_at(uint i) {
    i = min(i, chunk.y - 1u);
#if ON_CPU
    uint first = 7u * i / 2u;
    uvec4 a = quick_read(first), b = quick_read(first + 1u), c = quick_read(first + 2u), d = quick_read(first + 3u);
    if ((i & 1u) == 1u) {  // which starts half way through an item
        a = uvec4(a.zw, b.xy);
        b = uvec4(b.zw, c.xy);
        c = uvec4(c.zw, d.xy);
        d = d.zwxy;
    }
    vec4 motion = uintBitsToFloat(a), walk = uintBitsToFloat(b), manner = uintBitsToFloat(c);
    return Particle(motion.xy, motion.zw, walk.x, walk.y, b.z, b.w, manner.xy, manner.z, manner.w,
        uintBitsToFloat(d.x), d.y);
#else
    Particle p = particles[i];
    return p;
#endif
}
