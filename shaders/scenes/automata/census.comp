// Before a step: finds the commonest grey, the lowest on a tie, and empties the counts.
layout(local_size_x = 1) in;
#include "scenes/automata/cells.glsl"

void main() {
    changes = 0u;
#if FAMILY == MERGELIFE
    uint most = 0u;
    for (uint grey = 0u; grey < 256u; grey++) {
        if (greys[grey] > most) { most = greys[grey]; commonest_grey = grey; }
        greys[grey] = 0u;
    }
#endif
}
