// One pass of Stockham's fast Fourier transform. RADIX is 8 or 16.
layout(local_size_x = 64) in;
#include "lib/maths.glsl"
#include "lib/thread.glsl"
#include "scenes/field/source.glsl"

restrict writeonly buffer Result { CELL result[]; };
uniform ivec3 axis;  // in bits: the distance between neighbours, the length, and how much is transformed so far

const int BITS = RADIX == 16 ? 4 : 3;

vec4 turned(vec4 pair, vec2 turn) { return vec4(turned(pair.xy, turn), turned(pair.zw, turn)); }

int reversed(int n) { return int(bitfieldReverse(uint(n)) >> (32 - BITS)); }

void main() {
    int thread = int(thread_index()), gap = 1 << (axis.y - BITS), done = 1 << axis.z;
    int along = (thread >> axis.x) & (gap - 1), phase = along & (done - 1);
    int line = (thread & ((1 << axis.x) - 1)) + (thread >> (axis.x + axis.y - BITS) << (axis.x + axis.y));

    CELL values[RADIX];
    vec2 twist = heading(-TAU * float(phase) / float(done * RADIX)), turn = vec2(1.0, 0.0);
    for (int i = 0; i < RADIX; i++) {
        values[reversed(i)] = turned(source_at(line + ((along + i * gap) << axis.x)), turn);
        turn = turned(turn, twist);
    }
    for (int stage = 0; stage < BITS; stage++) {
        for (int i = 0; i < RADIX / 2; i++) {
            int span = 1 << stage, within = i & (span - 1), low = 2 * i - within;
            CELL high = turned(values[low + span], heading(-PI * float(within) / float(span)));
            values[low + span] = values[low] - high;
            values[low] += high;
        }
    }
    for (int i = 0; i < RADIX; i++) result[line + (((along - phase) * RADIX + phase + i * done) << axis.x)] = values[i];
}
