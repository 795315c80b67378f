// Divides ids into equal blocks. The first of each block is a sample that stays the same as the count changes.
uint block_start(uint block, uint blocks, uint count) {
    return block * (count / blocks) + block * (count % blocks) / blocks;
}

uint block_of(uint id, uint blocks, uint count) {
    uint block = uint((float(id) + 0.5) / float(count) * float(blocks) + 0.5);
    block += uint(block_start(block + 1u, blocks, count) <= id);
    return block - uint(block_start(block, blocks, count) > id);
}
