// The usual tiled direct sum: a thread for each body, and a tile of 256 sources in shared memory.
extern "C" __global__ void pull(const float4 *places, float4 *pulls, int count, float softening_squared) {
    __shared__ float4 tile[256];
    int body = blockIdx.x * 256 + threadIdx.x;
    float4 self = places[body], sum = make_float4(0, 0, 0, 0);
    for (int start = 0; start < count; start += 256) {
        tile[threadIdx.x] = places[start + threadIdx.x];
        __syncthreads();
#pragma unroll 32
        for (int i = 0; i < 256; i++) {
            float x = tile[i].x - self.x, y = tile[i].y - self.y, z = tile[i].z - self.z;
            float near = rsqrtf(fmaf(x, x, fmaf(y, y, fmaf(z, z, softening_squared))));
            float weight = tile[i].w * near * near * near;
            sum.x += x * weight;
            sum.y += y * weight;
            sum.z += z * weight;
        }
        __syncthreads();
    }
    pulls[body] = sum;
}
