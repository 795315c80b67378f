// One thread walks the tree for each group of bodies.
layout(local_size_x = 32) in;
#include "scenes/gravity/solve/field.glsl"

uniform float tolerance;  // as a share of the group's acceleration
uniform bool has_pulls;   // from the step before; without them the acceleration is guessed

const float FAR_SHARE = 0.15;  // of the allowance: a whole group shares these errors, so they do not average out

void main() {
    uint group = first_thread + thread_index(), start = group * GROUP;
    if (start >= body_count) return;
    uint members = min(GROUP, body_count - start);

    vec3 origin = load_node(start, 0u).centre, centre = vec3(0.0);
    float weakness = 0.0, radius = 0.0;
    for (uint i = 0u; i < members; i++) centre += load_node(start + i, 0u).centre - origin;
    centre = origin + centre / float(members);
    for (uint i = 0u; i < members; i++) {
        vec3 offset = load_node(start + i, 0u).centre - centre;
        radius = max(radius, dot(offset, offset));
        weakness += inversesqrt(length(pulls[start + i].xyz) + 1e-20);
    }
    radius = sqrt(radius);
    Node root = load_node(0u, top_level);
    float guess = root.mass / (softened(root.centre - centre) + root.size * root.size + 1e-20);
    float usual = float(members) / weakness;  // a mean that leans to the weakly pulled
    float allowance = tolerance * (has_pulls ? max(usual * usual, 1e-3 * guess) : guess);

    // Where even a close pair pulls too weakly to matter, a node may have a stray or two beyond its distance.
    float closest_pull = 0.4 * root.mass / float(body_count) / (softening_squared + 1e-20);
    float widest = mix(1.5, 1.0, min(0.5 * closest_pull / (allowance + 1e-30), 1.0));

    vec3 none = vec3(0.0);
    Field field = Field(vec4(0.0), centre, allowance, none, 0u, none, 0u, none, 0.0, none, widest, none);
    uint first = 0u, level = top_level;
    while (first < body_count && field.listed < LIST) {
        Node node = load_node(first, level);
        if (is_smooth(node, radius, softened(node.centre - centre), FAR_SHARE * allowance, widest)) {
            add_node(field, node);
        } else if (node.size > radius && level > 1u) {
            level--;
            continue;
        } else {
            lists[group * LIST + field.listed++] = name_of(first, level);
        }
        first += span_of(level);
        level = level_at(first);
    }
    field.unvisited = name_of(min(first, body_count), level);
    fields[group] = field;
}
