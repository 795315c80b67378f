// Where each planet has been: a ring buffer for each slot, with a point for each tick.
const uint TRAIL = 512u;  // as in sky.py

restrict buffer Trails { vec2 trails[]; };

uint trail_index(int slot, uint when) { return uint(slot) * TRAIL + when % TRAIL; }
