// Each thread takes a few bodies of one group through the nodes that far.comp listed for it.
layout(local_size_x = 64) in;
#include "scenes/gravity/solve/field.glsl"

// A node is judged by the nearest of a thread's bodies, so the more there are, the better it serves the rest.
const float SLACK = TARGETS > 2 ? 1.3 : 1.0;

void main() {
    uint start = (first_thread + thread_index()) * TARGETS, group = start / GROUP;
#if ON_CPU  // which reads uniforms slowly after a return
    group = min(group, (body_count - 1u) / GROUP);
#else
    if (start >= body_count) return;
#endif
    Field field = fields[group];
    vec3 position[TARGETS];
    vec4 sum[TARGETS];
    for (int t = 0; t < TARGETS; t++) {
        Node body = load_node(min(start + t, body_count - 1u), 0u);
        position[t] = body.centre;
        sum[t] = without_self(body.mass) + pull_at(body.centre, field);
    }

    uint first = 0u, level = 0u, end = 0u, entry = 0u;
    while (true) {
        if (first >= end) {
            bool is_listed = entry < field.listed;
            uint name = is_listed ? lists[group * LIST + entry] : field.unvisited;
            first = name & 0xfffffffu;
            level = name >> 28;
            end = is_listed ? min(first + span_of(level), body_count) : body_count;
            if (entry++ > field.listed || first >= end) break;
        }
        Node node = load_node(first, level);
        float nearest = 1e30;
        for (int t = 0; t < TARGETS; t++) nearest = min(nearest, softened(node.centre - position[t]));
        if (is_smooth(node, 0.0, nearest, SLACK * field.allowance, field.widest) || level == 0u) {
            for (int t = 0; t < TARGETS; t++) {
                vec3 offset = node.centre - position[t];
                sum[t] += pull_of(offset, node, closeness(softened(offset)));
            }
            first += span_of(level);
            level = level_at(first);
        } else {
            level--;
        }
    }
    for (int t = 0; t < TARGETS; t++) {
        if (start + t < body_count) pulls[start + t] = sum[t];
    }
}
