#include <myriad/scene/meshlets/meshlets.h>

#include <myriad/scene/meshlets/local_indices.h>
#include <myriad/scene/meshlets/partition.h>

#include <meshoptimizer.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <numeric>

namespace myriad {
namespace {

Meshlet createMeshlet(const Mesh& mesh, std::vector<uint32_t> indices) {
    Meshlet meshlet{.indices = std::move(indices)};
    for (const uint32_t index : meshlet.indices)
        meshlet.bounds.include(mesh.vertices[index].position);
    meshlet.own = {meshlet.bounds.centre(), static_cast<float>(meshlet.bounds.diagonal() / 2)};
    return meshlet;
}

std::vector<Meshlet> splitTriangles(const Mesh& mesh, std::span<const uint32_t> indices) {
    constexpr size_t kMaxVertices = 3 * size_t{kMaxMeshletPrimitives};
    constexpr float kConeWeight = 0.25F;
    const LocalIndices local(indices);
    std::vector<vec3> positions(local.vertices.size());
    std::ranges::transform(local.vertices, positions.begin(), [&](uint32_t i) { return mesh.vertices[i].position; });
    std::vector<meshopt_Meshlet> parts(meshopt_buildMeshletsBound(indices.size(), kMaxVertices, kMaxMeshletPrimitives));
    std::vector<uint32_t> vertices(parts.size() * kMaxVertices);
    std::vector<uint8_t> corners(parts.size() * kMaxVertices);
    if (indices.size() <= kMaxVertices)
        parts.resize(meshopt_buildMeshletsScan(parts.data(), vertices.data(), corners.data(), local.indices.data(),
                                               indices.size(), positions.size(), kMaxVertices, kMaxMeshletPrimitives));
    else
        parts.resize(meshopt_buildMeshlets(parts.data(), vertices.data(), corners.data(), local.indices.data(),
                                           indices.size(), &positions[0].x, positions.size(), sizeof(vec3),
                                           kMaxVertices, kMaxMeshletPrimitives, kConeWeight));
    std::vector<Meshlet> meshlets;
    for (const meshopt_Meshlet& part : parts) {
        std::vector<uint32_t> partIndices(3 * size_t{part.triangle_count});
        for (size_t i = 0; i < partIndices.size(); ++i)
            partIndices[i] = local.vertices[vertices[part.vertex_offset + corners[part.triangle_offset + i]]];
        const meshopt_Bounds bounds =
            meshopt_computeMeshletBounds(&vertices[part.vertex_offset], &corners[part.triangle_offset],
                                         part.triangle_count, &positions[0].x, positions.size(), sizeof(vec3));
        meshlets.push_back(createMeshlet(mesh, std::move(partIndices)));
        if (bounds.cone_cutoff < 1)
            meshlets.back().cone = {bounds.cone_axis[0], bounds.cone_axis[1], bounds.cone_axis[2], bounds.cone_cutoff};
    }
    return meshlets;
}

/// Returns the meshlets of level 0. Triangles are first divided into chunks, which run in parallel.
std::vector<Meshlet> splitMesh(const Mesh& mesh) {
    constexpr size_t kChunkTriangles = 4096;
    const size_t cornerCount = getCornerCount(mesh.topology);
    std::vector<vec3> centres(mesh.indices.size() / cornerCount, vec3(0));
    for (size_t i = 0; i < centres.size() * cornerCount; ++i)
        centres[i / cornerCount] += mesh.vertices[mesh.indices[i]].position / 4.0F;
    const auto chunks = partitionPoints(centres, cornerCount == 3 ? kChunkTriangles : kMaxMeshletPrimitives, 0);
    std::vector<std::vector<Meshlet>> results(chunks.size());
    tbb::parallel_for(size_t{0}, chunks.size(), [&](size_t i) {
        std::vector<uint32_t> indices;
        for (const uint32_t primitive : chunks[i])
            std::copy_n(&mesh.indices[primitive * cornerCount], cornerCount, std::back_inserter(indices));
        results[i] = cornerCount == 3 ? splitTriangles(mesh, indices) : std::vector{createMeshlet(mesh, indices)};
    });
    std::vector<Meshlet> meshlets;
    for (std::vector<Meshlet>& result : results)
        std::ranges::move(result, std::back_inserter(meshlets));
    return meshlets;
}

/// Adds levels of detail to the meshlets of level 0.
class HierarchyBuilder {
public:
    HierarchyBuilder(const Mesh& mesh, std::vector<Meshlet>& meshlets)
        : mesh_(mesh), simplifier_(mesh), meshlets_(meshlets), distances_(meshlets.size()), roots_(meshlets.size()) {
        std::iota(roots_.begin(), roots_.end(), 0);
    }

    /// Simplifies the meshlets that have no parent yet, and returns how many indices they then have.
    size_t addLevel(uint32_t level) {
        constexpr size_t kGroupMeshlets = 16;
        std::vector<vec3> centres(roots_.size());
        std::ranges::transform(roots_, centres.begin(), [&](uint32_t i) { return meshlets_[i].bounds.centre(); });
        // Each level cuts elsewhere, so that the borders that one level has kept lie inside the next level's groups.
        std::vector<std::vector<uint32_t>> groups = partitionPoints(centres, kGroupMeshlets, level);
        std::vector<Simplification> results(groups.size());
        tbb::parallel_for(size_t{0}, groups.size(), [&](size_t i) {
            for (uint32_t& member : groups[i])
                member = roots_[member];
            results[i] = simplifyGroup(groups[i], level);
        });
        roots_.clear();
        for (size_t i = 0; i < groups.size(); ++i) {
            if (results[i].meshlets.empty())
                roots_.insert(roots_.end(), groups[i].begin(), groups[i].end());
            for (Meshlet& meshlet : results[i].meshlets) {
                roots_.push_back(static_cast<uint32_t>(meshlets_.size()));
                meshlets_.push_back(std::move(meshlet));
                distances_.push_back(results[i].distance);
            }
        }
        return std::transform_reduce(roots_.begin(), roots_.end(), size_t{0}, std::plus(),
                                     [&](uint32_t i) { return meshlets_[i].indices.size(); });
    }

private:
    struct Simplification {
        std::vector<Meshlet> meshlets;
        float distance = 0;
    };

    Simplification simplifyGroup(std::span<const uint32_t> group, uint32_t level) {
        std::vector<uint32_t> indices;
        for (const uint32_t member : group)
            indices.insert(indices.end(), meshlets_[member].indices.begin(), meshlets_[member].indices.end());
        const std::optional<SimplifiedTriangles> simplified = simplifier_.simplify(indices);
        if (!simplified)
            return {};
        // Distances add up over the levels. A parent's sphere and error exceed its children's by more than rounding, so
        // that every view finds its error larger.
        constexpr float kMargin = 1.001F;
        Simplification result{splitTriangles(mesh_, simplified->indices)};
        Bounds box;
        for (const uint32_t member : group) {
            result.distance = std::max(result.distance, distances_[member] + simplified->error.distance);
            box.include(meshlets_[member].own.centre - meshlets_[member].own.radius);
            box.include(meshlets_[member].own.centre + meshlets_[member].own.radius);
        }
        LodBounds bounds{.centre = box.centre(), .error = std::max(result.distance, simplified->error.appearance)};
        for (const uint32_t member : group) {
            const LodBounds& child = meshlets_[member].own;
            bounds.radius =
                std::max(bounds.radius, kMargin * (glm::distance(bounds.centre, child.centre) + child.radius));
            bounds.error = std::max({bounds.error, kMargin * child.error, 1e-6F * child.radius, 1e-30F});
        }
        for (const uint32_t member : group)
            meshlets_[member].parent = bounds;
        for (Meshlet& meshlet : result.meshlets) {
            meshlet.own = bounds;
            meshlet.level = level;
        }
        return result;
    }

    const Mesh& mesh_;
    Simplifier simplifier_;
    std::vector<Meshlet>& meshlets_;
    std::vector<float> distances_; ///< For each meshlet, its largest distance from level 0.
    std::vector<uint32_t> roots_;
};

} // namespace

std::vector<Meshlet> buildMeshlets(const Mesh& mesh, bool simplifies) {
    constexpr size_t kMinIndexCount = size_t{3} * 16;
    std::vector<Meshlet> meshlets = splitMesh(mesh);
    if (!simplifies || mesh.topology != Mesh::Topology::Triangles || !mesh.bindVertices.empty() ||
        mesh.indices.size() < kMinIndexCount)
        return meshlets;
    HierarchyBuilder builder(mesh, meshlets);
    size_t previousCount = mesh.indices.size();
    for (uint32_t level = 1;; ++level) {
        const size_t count = builder.addLevel(level);
        if (count < kMinIndexCount || 10 * count > 9 * std::exchange(previousCount, count))
            return meshlets;
    }
}

} // namespace myriad
