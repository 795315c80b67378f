// The catalogue is 16 by 16 tiles, with rule 0 and each first generation at the top left.
const ivec2 TILE = ivec2(64, 32);
