// A sparse 64-tree (4 x 4 x 4 children per node), as in VoxelRT. Traversal descends to the first empty cell, skips it
// or the enclosing 2 x 2 x 2 cells, and ascends only to the lowest ancestor that still contains the ray. If a compute
// shader defines VOXEL_GROUP_THREADS, the stack is in shared memory, which is faster.
#include "../ray.glsl"
#include "../structures/mask_tree.glsl"

// A compute shader that says how large its groups are gets the stack in shared memory, which is faster.
#ifdef VOXEL_GROUP_THREADS
shared uint ancestors[5u * VOXEL_GROUP_THREADS];
#define ANCESTOR(shift) ancestors[(shift / 2u - 1u) * VOXEL_GROUP_THREADS + gl_LocalInvocationIndex]
#else
uint ancestors[5];
#define ANCESTOR(shift) ancestors[shift / 2u - 1u]
#endif

bool findVoxel(inout TraversalState state) {
    uint shift = voxelGrid.rootShift - 1u & ~1u; // The node's cells are 2^shift voxels a side.
    uint address = 0u;
    MaskNode node = loadMaskNode(address);
    uint flip = getCellBit(state.flip);
    while (true) {
        uint bit;
        while (true) {
            bit = getCellBit(state.cell >> shift) ^ flip;
            if (!hasBit(node.mask, bit))
                break;
            if (shift == 0u)
                return true;
            ANCESTOR(shift) = address;
            address = getChildAddress(node, bit);
            node = loadMaskNode(address);
            shift -= 2u;
        }

        uvec3 before = state.cell;
        if (!skipCube(state, getEmptyCubeSize(node.mask, bit) << shift))
            return false;
        uvec3 changes = before ^ state.cell;
        uint changed = changes.x | changes.y | changes.z;
        if (changed >> shift >= 4u) {
            shift = uint(findMSB(changed)) & ~1u;
            address = ANCESTOR(shift);
            node = loadMaskNode(address);
        }
    }
}
