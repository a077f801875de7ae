// One Manhattan distance field per direction octant, which ignores the voxels behind the ray.
#include "../structures/distance_field.glsl"

bool findVoxel(inout TraversalState state) {
    return marchField(state, 8u, getOctantIndex(state), dot(state.direction, vec3(1)));
}
