// A flat grid of sectors over three levels of masks. Each step descends from the sector to the largest empty cube.
#include "../ray.glsl"
#include "../structures/mask_tree.glsl"

bool findVoxel(inout TraversalState state) {
    while (true) {
        uint side = findEmptyCubeInSector(getCurrentVoxel(state));
        if (side == 0u)
            return true;
        if (!skipCube(state, side))
            return false;
    }
}
