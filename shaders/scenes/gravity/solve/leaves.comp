// On a software renderer, copies the bodies to the image that holds the tree.
layout(local_size_x = 256) in;
#include "scenes/gravity/solve/nodes.glsl"

void main() {
    if (thread_index() < body_count) imageStore(tree, texel_of(thread_index()), floatBitsToUint(places[thread_index()]));
}
