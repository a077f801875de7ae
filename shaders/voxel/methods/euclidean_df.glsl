// A distance field with the Euclidean metric.
#include "../structures/distance_field.glsl"

bool findVoxel(inout TraversalState state) {
    return marchField(state, 1u, 0u, length(state.direction));
}
