// Makes nodes from their four children. A work group makes some, and then the levels over those: LEVELS in all.
layout(local_size_x = LANES) in;
#if LEVELS > 1
#define NODES_ARE coherent
#endif
#include "scenes/gravity/solve/nodes.glsl"

uniform uint lowest_level;

void refit(uint index, uint level) {
    if (index > (body_count - 1u) >> 2u * level) return;
    uint first = index * span_of(level);
    Node children[4], node = Node(vec3(0.0), 0.0, 0.0, 0.0, vec3(0.0), vec3(0.0));
    for (uint i = 0u; i < 4u; i++) {
        uint child = first + i * span_of(level - 1u);
        children[i] = load_node(child < body_count ? child : first, level - 1u);
        if (child >= body_count) children[i].mass = 0.0;
        node.mass += children[i].mass;
        node.centre += children[i].mass * (children[i].centre - children[0].centre);
    }
    float per_mass = 1.0 / max(node.mass, 1e-30), fourth_moment = 0.0;
    node.centre = children[0].centre + node.centre * per_mass;
    for (uint i = 0u; i < 4u; i++) {
        Node child = children[i];
        vec3 offset = child.centre - node.centre;
        float share = child.mass * per_mass, squared = dot(offset, offset), own = child.size * child.size;
        node.squares += share * (child.squares + offset * offset);
        node.products += share * (child.products + offset * offset.yzx);
        node.bound = max(node.bound, sqrt(squared) + child.bound);
        float mixed = 2.0 * squared * trace_of(child) + 4.0 * dot(offset, moments_times(child, offset));
        fourth_moment += share * (own * own + mixed + squared * squared);
    }
    node.size = sqrt(sqrt(max(fourth_moment, 0.0)));
    store_node(first, level, node);
}

void main() {
    refit(thread_index(), lowest_level);
#if LEVELS > 1
    uint lane = gl_LocalInvocationID.x, start = thread_index() - lane;
    for (uint up = 1u; up < LEVELS && lowest_level + up <= top_level; up++) {
        memoryBarrierBuffer();
        barrier();
        if (lane < gl_WorkGroupSize.x >> 2u * up) refit((start >> 2u * up) + lane, lowest_level + up);
    }
#endif
}
