#include <myriad/scene/framing.h>

#include <myriad/scene/main_bounds.h>

#include <array>

namespace myriad {
namespace {

constexpr size_t kRays = 32;

double cross(const dvec2& a, const dvec2& b) {
    return a.x * b.y - a.y * b.x;
}

dvec2 getRayDirection(size_t ray) {
    const double angle = 2 * kPi * (static_cast<double>(ray) + 0.01) / kRays; // Just off the axes, where seams lie.
    return {std::cos(angle), std::sin(angle)};
}

/// The closest hits of horizontal rays from one point.
struct HorizontalHits {
    struct Hit {
        double distance = std::numeric_limits<double>::infinity();
        bool front = false;
    };
    std::array<Hit, kRays> hits;

    /// The corners are relative to the point.
    void add(const std::array<dvec3, 3>& corners) {
        std::array<dvec2, 2> ends{};
        size_t endCount = 0;
        for (size_t i = 0; i < 3; ++i) {
            const dvec3& a = corners[i];
            const dvec3& b = corners[(i + 1) % 3];
            if ((a.y < 0) != (b.y < 0)) {
                const dvec3 crossing = glm::mix(a, b, a.y / (a.y - b.y));
                ends[endCount++] = {crossing.x, crossing.z};
            }
        }
        if (endCount < 2)
            return;
        const bool front = glm::dot(glm::cross(corners[1] - corners[0], corners[2] - corners[0]), corners[0]) < 0;
        for (size_t ray = 0; ray < kRays; ++ray) {
            const dvec2 direction = getRayDirection(ray);
            const double distance = cross(ends[0], ends[1]) / cross(direction, ends[1] - ends[0]);
            if (cross(direction, ends[0]) * cross(direction, ends[1]) <= 0 && distance > 0 &&
                distance < hits[ray].distance)
                hits[ray] = {distance, front};
        }
    }
};

HorizontalHits traceHorizontalRays(const Scene& scene, const dvec3& point) {
    constexpr size_t kMaxIndices = 30'000'000; // Instancing can give billions, and a heuristic must be fast.
    HorizontalHits around;
    size_t indices = 0;
    for (const Instance& instance : scene.instances) {
        const Mesh& mesh = scene.meshes[instance.mesh];
        indices += mesh.indices.size();
        if (mesh.topology != Mesh::Topology::Triangles || indices > kMaxIndices)
            continue;
        const size_t windingOffset = glm::determinant(instance.worldFromMesh) < 0 ? 2 : 1;
        const auto corner = [&](size_t i) {
            return dvec3(instance.worldFromMesh * dvec4(mesh.vertices[mesh.indices[i]].position, 1)) - point;
        };
        for (size_t i = 0; i + 2 < mesh.indices.size(); i += 3)
            around.add({corner(i), corner(i + windingOffset), corner(i + 3 - windingOffset)});
    }
    return around;
}

/// An interior has walls that face a point in its middle on nearly every side, and room to look down its length.
std::optional<Camera> findInteriorCamera(const Scene& scene, const Bounds& bounds, Camera lens) {
    constexpr dvec3 kMinRoomSize(1, 1.8, 1); // Metres. A person does not fit into a smaller space.
    if (glm::any(glm::lessThan(bounds.size(), kMinRoomSize)))
        return std::nullopt;
    const dvec3 middle(bounds.centre().x, bounds.min.y + bounds.size().y / 4, bounds.centre().z);
    const auto hits = traceHorizontalRays(scene, middle).hits;
    const size_t ahead = bounds.size().x >= bounds.size().z ? 0 : kRays * 3 / 4;
    const double behind = hits[(ahead + kRays / 2) % kRays].distance;
    const double room = hits[ahead].distance + behind;
    size_t walls = 0;
    for (const HorizontalHits::Hit& hit : hits)
        walls += hit.front ? 1 : 0;
    const double width = hits[(ahead + kRays / 4) % kRays].distance + hits[(ahead + kRays * 3 / 4) % kRays].distance;
    if (width < kMinRoomSize.x || walls < kRays * 7 / 8 || !std::isfinite(room) ||
        room < glm::max(bounds.size().x, bounds.size().z) / 2)
        return std::nullopt;

    const dvec3 forward = ahead == 0 ? dvec3(1, 0, 0) : dvec3(0, 0, -1);
    lens.eye = middle - forward * behind * 0.65;
    lens.lookAt(middle + forward * hits[ahead].distance + dvec3(0, bounds.size().y / 10, 0));
    return lens;
}

} // namespace

Camera frameScene(const Scene& scene, Camera lens, double aspect) {
    const Bounds bounds = computeMainBounds(scene);
    if (const std::optional<Camera> inside = findInteriorCamera(scene, bounds, lens); inside && lens.orthoHeight == 0)
        return *inside;

    constexpr double kMargin = 1.1;
    lens.forward = glm::normalize(dvec3(-0.6, -0.45, -1));
    lens.up = {0, 1, 0};
    const dvec3 right = glm::normalize(glm::cross(lens.forward, lens.up));
    const dvec3 above = glm::cross(right, lens.forward);
    const double slope = std::tan(glm::radians(lens.fovDegrees) / 2) / kMargin;
    double distance = 0;
    for (int i = 0; i < 8; ++i) {
        const dvec3 offset = bounds.corner(i) - bounds.centre();
        const double halfHeight =
            glm::max(std::abs(glm::dot(offset, right)) / aspect, std::abs(glm::dot(offset, above)));
        distance = glm::max(distance, halfHeight / slope - glm::dot(offset, lens.forward));
    }
    lens.eye = bounds.centre() - lens.forward * distance;
    return lens;
}

} // namespace myriad
