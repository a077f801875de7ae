// Writes the entries of a DataPool, in the shader variants TO_BUFFER and TO_TEXTURE.
#ifndef MYRIAD_POOL_STORE_GLSL
#define MYRIAD_POOL_STORE_GLSL
#include "data_texture.glsl"

#if defined(TO_BUFFER)
layout(std430) restrict writeonly buffer PoolBuffer {
    uvec4 poolEntries[];
};

void storeEntry(uint address, uvec4 entry) {
    poolEntries[address] = entry;
}

#else
layout(rgba32ui) writeonly uniform uimage2D poolImage;

void storeEntry(uint address, uvec4 entry) {
    imageStore(poolImage, getEntryTexel(address), entry);
}

#endif
#endif
