// Splits recursively across the longest axis, as a k-d tree does.
#include <myriad/scene/meshlets/partition.h>

#include <glm/gtc/quaternion.hpp>
#include <tbb/parallel_invoke.h>

#include <algorithm>

namespace myriad {
namespace {

struct IndexedPoint {
    vec3 position;
    uint32_t index;
};

/// The lower side of each cut gets `1 / divisor` of the parts.
// NOLINTNEXTLINE(misc-no-recursion)
void splitPoints(std::span<IndexedPoint> points, std::span<std::vector<uint32_t>> parts, size_t divisor) {
    if (parts.size() == 1) {
        parts[0].resize(points.size());
        std::ranges::transform(points, parts[0].begin(), &IndexedPoint::index);
        std::ranges::sort(parts[0]);
        return;
    }
    Bounds bounds;
    for (const IndexedPoint& point : points)
        bounds.include(point.position);
    const dvec3 size = bounds.size();
    const int axis = size.x == getMaxComponent(size) ? 0 : 1 + static_cast<int>(size.z > size.y);
    const size_t lowPartCount = std::max<size_t>(parts.size() / divisor, 1);
    const size_t lowCount = points.size() * lowPartCount / parts.size();
    std::nth_element(
        points.begin(), points.begin() + static_cast<std::ptrdiff_t>(lowCount), points.end(),
        [axis](const IndexedPoint& a, const IndexedPoint& b) { return a.position[axis] < b.position[axis]; });
    tbb::parallel_invoke([&] { splitPoints(points.first(lowCount), parts.first(lowPartCount), divisor); },
                         [&] { splitPoints(points.subspan(lowCount), parts.subspan(lowPartCount), divisor); });
}

} // namespace

std::vector<std::vector<uint32_t>> partitionPoints(std::span<const vec3> points, size_t maxCount, uint32_t seed) {
    // The factor keeps the rotated coordinates finite.
    const mat3 rotation = glm::mat3_cast(glm::angleAxis(static_cast<float>(seed), vec3(2, 6, 3) / 7.0F)) / 2.0F;
    std::vector<IndexedPoint> indexed(points.size());
    for (uint32_t i = 0; i < points.size(); ++i)
        indexed[i] = {rotation * points[i], i};
    std::vector<std::vector<uint32_t>> parts(divideRoundingUp(points.size(), maxCount));
    if (!parts.empty())
        splitPoints(indexed, parts, 2 + seed % 2);
    return parts;
}

} // namespace myriad
