// Reads a data texture: an array of uvec4 entries, stored in the rows of a 2D texture.
#ifndef MYRIAD_DATA_TEXTURE_GLSL
#define MYRIAD_DATA_TEXTURE_GLSL
#include "types.h"

ivec2 getEntryTexel(uint address) {
    return ivec2(address & (1u << kDataTextureWidthBits) - 1u, address >> kDataTextureWidthBits);
}

uvec4 loadEntry(usampler2D data, uint address) {
    return texelFetch(data, getEntryTexel(address), 0);
}

vec4 loadFloats(usampler2D data, uint address) {
    return uintBitsToFloat(loadEntry(data, address));
}

#endif
