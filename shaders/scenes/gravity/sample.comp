layout(local_size_x = 256) in;
#include "scenes/gravity/sampling.glsl"

void main() {
    if (thread_index() < body_count) offer_to_sample(thread_index());
}
