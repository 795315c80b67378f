#include "scenes/gravity/blocks.glsl"
#include "scenes/gravity/halo.glsl"
#include "scenes/gravity/sample.glsl"

// Copies the body in this slot into the sample, if it is one of those few.
void offer_to_sample(uint slot) {
    uint id = motions[slot].id, block = block_of(id, sample_count, body_count);
    if (id != block_start(block, sample_count, body_count)) return;
    Origin origin = origin_of(id);
    vec4 place = places[slot], pull = pulls[slot] + halo_pull(place.xyz);
    members[block] = Member(place, motions[slot].velocity, id, pull,
        vec4(origin.galaxy, origin.is_disc, origin.rank, 0.0));
}
