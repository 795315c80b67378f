// An integer mixer with the constants of Chris Wellons's lowbias32.
uint hash(uint n) {
    n = (n ^ (n >> 16)) * 0x7feb352du;
    n = (n ^ (n >> 15)) * 0x846ca68bu;
    return n ^ (n >> 16);
}

uint hash(uint a, uint b) { return hash(a + hash(b)); }

// All of uint's range as 0 up to, but never, 1.
float fraction(uint n) { return uintBitsToFloat(0x3f800000u | (n >> 9)) - 1.0; }

// The next number from 0 to 1 in the sequence that `state` is at.
float random(inout uint state) {
    state += 0x9e3779b9u;
    return fraction(hash(state));
}

vec2 random2(inout uint state) {
    float first = random(state);
    return vec2(first, random(state));
}

// Numbers from 0 to 1 that spread evenly as n counts up, with less clumping than random ones.
float golden(uint n) { return fraction(n * 0x9e3779b9u); }
