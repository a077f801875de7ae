#include <myriad/voxel/ray.h>

namespace myriad {

VoxelHit pick(const VoxelGrid& grid, const VoxelRay& ray) {
    constexpr double kInfinity = std::numeric_limits<double>::infinity();
    if (!std::isfinite(glm::length(ray.origin) + glm::length(ray.direction)) || ray.direction == dvec3(0))
        return {};
    const ivec3 step = glm::sign(ray.direction);
    const auto intersectPlane = [&](int axis, int plane) { return (plane - ray.origin[axis]) / ray.direction[axis]; };

    const ivec3 nearFaces = glm::mix(grid.size(), ivec3(0), glm::greaterThan(step, ivec3(0)));
    VoxelHit hit{.distance = 0};
    int axis = 0;
    for (int component = 0; component < 3; ++component) {
        if (step[component] != 0 && intersectPlane(component, nearFaces[component]) > hit.distance) {
            hit.distance = intersectPlane(component, nearFaces[component]);
            axis = component;
        }
    }
    // A ray that starts on a boundary starts in the voxel that it points into.
    const dvec3 start = glm::clamp(ray.origin + hit.distance * ray.direction, -1.0, VoxelGrid::kMaxSide + 1.0);
    hit.voxel = glm::mix(glm::floor(start), glm::ceil(start) - 1.0, glm::lessThan(step, ivec3(0)));
    if (hit.distance > 0)
        hit.voxel[axis] = std::max(nearFaces[axis] - 1, 0);

    const auto computeExitDistance = [&](int component) {
        return step[component] == 0 ? kInfinity
                                    : intersectPlane(component, hit.voxel[component] + (step[component] > 0 ? 1 : 0));
    };
    dvec3 exits(computeExitDistance(0), computeExitDistance(1), computeExitDistance(2));
    for (; grid.contains(hit.voxel) && hit.distance <= ray.reach; ++hit.steps) {
        if (grid.at(hit.voxel) != 0) {
            hit.normal[axis] = -step[axis];
            return hit;
        }
        axis = exits.x < exits.y && exits.x < exits.z ? 0 : 1 + (exits.z <= exits.y);
        hit.distance = exits[axis];
        hit.voxel[axis] += step[axis];
        exits[axis] = computeExitDistance(axis);
    }
    return {.steps = hit.steps};
}

} // namespace myriad
