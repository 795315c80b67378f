// Each body writes its heirs among a new count of them: none, itself, or itself and some near twins.
layout(local_size_x = 256) in;
#include "lib/random.glsl"
#include "scenes/gravity/blocks.glsl"
#include "scenes/gravity/bodies.glsl"

restrict writeonly buffer NewPlaces { vec4 new_places[]; };
restrict writeonly buffer NewMotions { Motion new_motions[]; };
uniform uint new_count;
uniform uint blocks;
uniform uint kept;  // the first ids, such as leaders or a black hole, stay just as they are

uint first_heir(uint id) {
    if (id <= kept) return id;
    uint block = block_of(id, blocks, body_count);
    uvec2 from = uvec2(block_start(block, blocks, body_count), block_start(block + 1u, blocks, body_count));
    uvec2 to = uvec2(block_start(block, blocks, new_count), block_start(block + 1u, blocks, new_count));
    uint size = max(from.y - from.x, 1u);
    return max(to.x + ((id - from.x) * (to.y - to.x) + size - 1u) / size, kept);
}

vec3 jitter(inout uint luck) { return vec3(random2(luck), random(luck)) - 0.5; }

void main() {
    if (thread_index() >= body_count) return;
    vec4 place = places[thread_index()];
    Motion motion = motions[thread_index()];
    if (motion.id >= kept) place.w *= float(body_count - kept) / float(new_count - kept);
    uint first = first_heir(motion.id), end = first_heir(motion.id + 1u);
    for (uint id = first; id < end; id++) {
        uint luck = hash(id, new_count);
        float apart = id == first ? 0.0 : 1.0;
        new_places[id] = place + vec4(apart * gravity_softening * jitter(luck), 0.0);
        new_motions[id] = Motion(motion.velocity + apart * 0.02 * length(motion.velocity) * jitter(luck), id);
    }
}
