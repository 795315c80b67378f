// The tree needs no pointers: a node of level L is 4^L bodies in a row, and level 0 is the bodies themselves.
// Any order gives the right forces. Along a Hilbert curve the nodes are compact, and few need opening.
#include "scenes/gravity/bodies.glsl"

struct Node {
    vec3 centre;  // of mass
    float mass;
    float size;  // the fourth root of the mean fourth power of distance from the centre
    float bound;  // no body is further from it than this
    vec3 squares, products;  // second moments for unit mass: xx, yy, zz and xy, yz, zx
};

struct PackedNode { vec4 place; uvec4 shape; };
#if ON_CPU  // which reads an image far faster than a buffer. It holds the bodies, then two texels for each node.
layout(rgba32ui) restrict uniform uimage2D tree;

ivec2 texel_of(uint item) { return ivec2(item & 4095u, item >> 12); }
#else
#ifndef NODES_ARE
#define NODES_ARE
#endif
NODES_ARE restrict buffer Nodes { PackedNode nodes[]; };
#endif
uniform uint top_level;

uint span_of(uint level) { return 1u << 2u * level; }

// The level of the largest node that starts at this body, which is where a walk goes on.
uint level_at(uint first) { return uint(findLSB(first)) >> 1; }

uint node_index(uint first, uint level) {
    uint all_levels = body_count / 3u + 1u;
    return all_levels - (all_levels >> 2u * (level - 1u)) + 4u * level + (first >> 2u * level);
}

Node load_node(uint first, uint level) {
#if ON_CPU
    uint item = level == 0u ? first : body_count + 2u * node_index(first, level);
    PackedNode stored = PackedNode(uintBitsToFloat(imageLoad(tree, texel_of(item))),
        imageLoad(tree, texel_of(item + 1u)) * uint(level > 0u));
#else
    PackedNode stored = PackedNode(vec4(0.0), uvec4(0u));
    if (level == 0u) stored.place = places[first];
    else stored = nodes[node_index(first, level)];
#endif
    vec2 sizes = uintBitsToFloat(uvec2(stored.shape.w & 0xffff0000u, stored.shape.w << 16));
    float unit = sizes.x * sizes.x / 32767.0;
    ivec3 words = ivec3(stored.shape.xyz);
    return Node(stored.place.xyz, stored.place.w, sizes.x, sizes.y, vec3(words & 0xffff) * unit,
        vec3(words >> 16) * unit);
}

void store_node(uint first, uint level, Node node) {
    uvec2 sizes = floatBitsToUint(vec2(node.size, node.bound)) + 0xffffu & 0xffff0000u;  // rounded up to 16 bits
    float size = uintBitsToFloat(sizes.x), per_unit = 32767.0 / max(size * size, 1e-30);
    ivec3 squares = ivec3(clamp(round(node.squares * per_unit), 0.0, 32767.0));
    ivec3 words = squares | ivec3(round(node.products * per_unit)) << 16;
    PackedNode stored = PackedNode(vec4(node.centre, node.mass), uvec4(words, sizes.x | sizes.y >> 16));
#if ON_CPU
    uint item = body_count + 2u * node_index(first, level);
    imageStore(tree, texel_of(item), floatBitsToUint(stored.place));
    imageStore(tree, texel_of(item + 1u), stored.shape);
#else
    nodes[node_index(first, level)] = stored;
#endif
}

float trace_of(Node node) { return node.squares.x + node.squares.y + node.squares.z; }

vec3 moments_times(Node node, vec3 v) { return node.squares * v + node.products * v.yzx + node.products.zxy * v.zxy; }
