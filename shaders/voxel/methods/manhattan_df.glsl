// A distance field with the Manhattan metric.
#include "../structures/distance_field.glsl"

bool findVoxel(inout TraversalState state) {
    return marchField(state, 1u, 0u, dot(state.direction, vec3(1)));
}
