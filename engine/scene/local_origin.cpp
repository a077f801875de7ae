#include <myriad/scene/local_origin.h>

#include <myriad/scene/finite.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

namespace myriad {

dvec3 computeLocalOrigin(std::span<const dvec3> positions) {
    constexpr double kGridSpacing = 4096;
    dvec3 origin(0);
    std::vector<double> coordinates;
    coordinates.reserve(positions.size());
    for (int axis = 0; axis < 3; ++axis) {
        coordinates.clear();
        for (const dvec3& position : positions)
            if (isFinite(vec3(position)))
                coordinates.push_back(position[axis]);
        if (std::ranges::all_of(coordinates, [](double value) { return std::abs(value) < kGridSpacing; }))
            continue;
        const auto selectByRank = [&](std::ptrdiff_t rank) {
            std::ranges::nth_element(coordinates, coordinates.begin() + rank);
            return coordinates[rank];
        };
        const std::ptrdiff_t outlierCount = std::ssize(coordinates) / 10;
        const double firstDecile = selectByRank(outlierCount);
        const double lastDecile = selectByRank(std::ssize(coordinates) - 1 - outlierCount);
        origin[axis] = std::trunc(std::clamp(0.0, firstDecile, lastDecile) / kGridSpacing) * kGridSpacing;
    }
    return origin;
}

vec3 convertToLocal(const dvec3& position, const dvec3& origin) {
    return isFinite(vec3(position)) ? position - origin : position;
}

} // namespace myriad
