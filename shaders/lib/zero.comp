layout(local_size_x = 256) in;
#include "lib/thread.glsl"

writeonly buffer Words { uint words[]; };
uniform uint word_count;

void main() {
    if (thread_index() < word_count) words[thread_index()] = 0u;
}
