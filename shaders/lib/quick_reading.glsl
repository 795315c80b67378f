// On a software renderer, the copy of a buffer that dimo/gpu/quick_reading.py made.
#if ON_CPU
layout(rgba32ui) restrict readonly uniform uimage2D quick_copy;

// Its `item`th 16 bytes.
uvec4 quick_read(uint item) { return imageLoad(quick_copy, ivec2(item & 1023u, item >> 10)); }
#endif
