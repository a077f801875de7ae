// A binary BVH. A node is four words: the first and last voxel of its box on each axis, and a link whose low bits are
// the split axis. No leaf straddles a split plane, so hits in the near child are the closest.
#ifndef MYRIAD_VOXEL_BOX_TREE_GLSL
#define MYRIAD_VOXEL_BOX_TREE_GLSL
#include "../pool.glsl"
#include "../ray.glsl"

WORD_POOL(voxelBoxes, 101)

// Traverses a leaf from `state.cell` up to, but excluding, `exit`. `payload` is the leaf's value from the builder.
bool findInLeaf(inout TraversalState state, uint payload, uvec3 exit);

bool findVoxel(inout TraversalState state) {
    uint stack[kBoxTreeDepth];
    uint depth = 0u;
    uint node = 0u;
    while (true) {
        uvec3 spans = uvec3(voxelBoxes(node), voxelBoxes(node + 1u), voxelBoxes(node + 2u));
        uint link = voxelBoxes(node + 3u);
        uvec3 low = (spans & 0xFFFFu) ^ state.flip;
        uvec3 high = spans >> 16 ^ state.flip;
        uvec3 first = min(low, high);
        uvec3 exit = max(low, high) + 1u;
        float entry = max(getMaxTime(computePlaneTimes(state, first)), 0.0);
        ++state.steps;
        if (entry < getMinTime(computePlaneTimes(state, exit)) && (entry < state.end || entry == 0.0)) {
            uint axis = link & 3u;
            if (axis != kBoxTreeLeaf) {
                node = link - axis + 4u * (getOctantIndex(state) >> axis & 1u);
                stack[depth++] = node ^ 4u;
                continue;
            }
            enterBox(state, first, exit, entry);
            if (findInLeaf(state, link >> 2, exit))
                return true;
        }
        if (depth == 0u)
            return false;
        node = stack[--depth];
    }
}

#endif
