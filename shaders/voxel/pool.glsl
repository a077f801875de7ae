// Reads a WordPool.
#ifndef MYRIAD_VOXEL_POOL_GLSL
#define MYRIAD_VOXEL_POOL_GLSL
#include "types.h"

// Defines `uint name(uint address)`. `id` is the ID of the specialization constant that selects buffer or texture.
#define WORD_POOL(name, id)                                                                                            \
    layout(constant_id = id) const uint name##InTexture = 0u;                                                          \
    layout(std430) restrict readonly buffer name##Buffer {                                                             \
        uint name##Words[];                                                                                            \
    };                                                                                                                 \
    uniform usampler2D name##Texture;                                                                                  \
    uint name(uint address) {                                                                                          \
        return name##InTexture != 0u                                                                                   \
                   ? texelFetch(name##Texture, ivec2(address % kPoolRowWords, address / kPoolRowWords), 0).x           \
                   : name##Words[address];                                                                             \
    }

#endif
