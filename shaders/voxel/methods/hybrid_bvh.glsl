// A BVH over the tight bounds of 32 x 32 x 32 cubes, with xbrickmap's masks inside each cube.
#include "../structures/box_tree.glsl"
#include "../structures/mask_tree.glsl"

bool findInLeaf(inout TraversalState state, uint payload, uvec3 exit) {
    while (true) {
        uint side = findEmptyCubeInSector(getCurrentVoxel(state));
        if (side == 0u)
            return true;
        if (!skipCube(state, side) || any(greaterThanEqual(state.cell, exit)))
            return false;
    }
}
