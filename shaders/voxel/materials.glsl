// Voxel material lookup. Bind GpuVoxels::bindings().
#ifndef MYRIAD_VOXEL_MATERIALS_GLSL
#define MYRIAD_VOXEL_MATERIALS_GLSL
#include "pool.glsl"
#include "structures/masks.glsl"
#include "traversal_state.glsl"

WORD_POOL(voxelIndices, 103)

layout(std140) uniform VoxelPalette {
    vec4 palette[256]; // The linear color (rgb) and the emission factor (a).
};

// Returns the palette entry of `voxel`, which must be solid.
vec4 getMaterial(uvec3 voxel) {
    uint address = kMaskNodeWords * getDenseCellIndex(voxel, 6u);
    uint rank;
    for (int shift = 4; shift >= 0; shift -= 2) {
        rank = countBitsBelow(uvec2(voxelIndices(address), voxelIndices(address + 1u)), getCellBit(voxel >> shift));
        address = voxelIndices(address + 2u) + (shift > 0 ? kMaskNodeWords * rank : rank / 4u);
    }
    return palette[voxelIndices(address) >> rank % 4u * 8u & 0xFFu];
}

#endif
