// A ring of motes, in which the oldest make way for the newest.
uniform uvec3 mote_ring;    // its size, the slot after the newest, and how many are alive
uniform float mote_length;  // of a path, that one mote stands for

// A rank counts from the newest. Each of slot and rank gives the other.
uint mote_slot(uint rank) { return mote_ring.y - 1u - rank + (rank >= mote_ring.y ? mote_ring.x : 0u); }
uint mote_rank(uint slot) { return mote_slot(slot); }
