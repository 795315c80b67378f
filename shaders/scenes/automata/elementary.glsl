// Bit k of a rule is the next state of the neighbourhood that reads as k.
bool is_born(uint rule, bool left, bool self, bool right) {
    return (rule >> (uint(left) << 2 | uint(self) << 1 | uint(right)) & 1u) != 0u;
}
