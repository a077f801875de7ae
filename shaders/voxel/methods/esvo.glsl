// Efficient sparse voxel octrees (Laine and Karras 2010), without contours. Traversal pushes into an intersected child,
// advances to the next sibling, and pops to the highest ancestor that the ray exits. A node is one word: a child mask
// and a backward offset to the children or, with the far flag, to a far pointer.
#include "../pool.glsl"
#include "../ray.glsl"

WORD_POOL(voxelNodes, 100)

// Returns the minimum corner of the octant of the cube at `corner` that contains the ray's current position.
uvec3 findFirstChild(TraversalState state, uvec3 corner, uint childSide) {
    return corner + childSide * uvec3(lessThanEqual(computePlaneTimes(state, corner + childSide), vec3(state.time)));
}

bool findVoxel(inout TraversalState state) {
    uint stack[12];
    uint scale = voxelGrid.rootShift - 1u; // Children are 2^scale voxels a side.
    uint parent = voxelNodes(0u);
    uint node = voxelNodes(parent);
    uvec3 child = state.cell >> scale << scale;
    while (true) {
        uvec3 upper = (child ^ state.flip) >> scale & 1u;
        uint slot = upper.x | upper.y << 1 | upper.z << 2;
        ++state.steps;
        if ((node >> slot & 1u) != 0u) {
            if (scale == 0u)
                break;
            stack[scale--] = parent;
            uint children = parent - (node >> kOctreeOffsetShift);
            if ((node & kOctreeFarFlag) != 0u)
                children = voxelNodes(children);
            parent = children + uint(bitCount(node & (1u << slot) - 1u));
            node = voxelNodes(parent);
            child = findFirstChild(state, child, 1u << scale);
            continue;
        }

        vec3 times = computePlaneTimes(state, child + (1u << scale));
        state.time = getMinTime(times);
        if (state.time >= state.end)
            return false;
        uvec3 next = child + (uvec3(equal(times, vec3(state.time))) << scale);
        uvec3 changed = next ^ child;
        uint highest = uint(findMSB(changed.x | changed.y | changed.z));
        if (highest > scale) {
            scale = highest;
            parent = stack[scale];
            node = voxelNodes(parent);
        }
        child = next >> scale << scale;
    }
    state.cell = child;
    return true;
}
