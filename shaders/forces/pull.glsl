// The players' pull and nothing else.
vec2 force(Particle p) {
    return pull(p);
}
