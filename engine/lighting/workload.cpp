#include <myriad/lighting/workload.h>

#include "spirv.h"

#include <myriad/core/aliases.h>

#include <numeric>

namespace myriad {
namespace {

struct Surfaces {
    std::vector<gpu::AliasTriangle> triangles;
    std::vector<double> areas;
};

/// Builds the alias table of the scene's triangles, weighted by area. If they exceed one storage buffer, each run of
/// consecutive triangles is represented by its first, with the area of the whole run.
Surfaces gatherSurfaces(const Scene& scene, const dvec3& origin) {
    constexpr size_t kMaxSampledTriangles = rhi::profile::kStorageBufferBytes / sizeof(gpu::AliasTriangle);
    const size_t runLength = divideRoundingUp(scene.triangleCount(), kMaxSampledTriangles);

    Surfaces surfaces;
    size_t triangleIndex = 0;
    for (const Instance& instance : scene.instances) {
        const Mesh& mesh = scene.meshes[instance.mesh];
        if (mesh.topology != Mesh::Topology::Triangles)
            continue;
        const auto getCorner = [&](size_t i) {
            return dvec3(instance.worldFromMesh * dvec4(mesh.vertices[mesh.indices[i]].position, 1)) - origin;
        };
        for (size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
            const dvec3 a = getCorner(i);
            const dvec3 b = getCorner(i + 1);
            const dvec3 c = getCorner(i + 2);
            if (triangleIndex++ % runLength == 0) {
                surfaces.triangles.push_back({.a = a, .b = b, .c = c});
                surfaces.areas.push_back(0);
            }
            surfaces.areas.back() += glm::length(glm::cross(b - a, c - a)) / 2;
        }
    }
    const std::vector<Alias> aliases = makeAliases(surfaces.areas);
    for (size_t i = 0; i < aliases.size(); ++i) {
        surfaces.triangles[i].keepProbability = static_cast<float>(aliases[i].keepProbability);
        surfaces.triangles[i].alias = aliases[i].other;
    }
    return surfaces;
}

} // namespace

Workload::Workload(rhi::Device& device, LightPool& pool, const Scene& scene, const WorkloadDesc& desc)
    : commands_(device.commands()), pool_(pool), pipeline_(device.createPipeline({.compute = &spirv::workload_comp})) {
    const Bounds bounds = (desc.bounds ? *desc.bounds : scene.bounds()).thickened();
    const double count = std::max(desc.count, 1U);
    const double overlap = desc.kind == WorkloadKind::Crowd ? 1024 : 16;
    double range = std::cbrt(overlap * bounds.volume() / (count * 4 / 3 * kPi));
    double brightness = 16 / overlap; // Keeps the image as bright as with WorkloadKind::Uniform.

    Surfaces surfaces;
    if (desc.kind == WorkloadKind::Surface) {
        surfaces = gatherSurfaces(scene, pool.origin());
        const double area = std::reduce(surfaces.areas.begin(), surfaces.areas.end());
        if (!(area > 0))
            throw Error("the surface workload needs a scene with surfaces");
        range = std::sqrt(overlap * area / (count * kPi));
        brightness = 0.2;
    } else if (desc.kind == WorkloadKind::Flood) {
        range = 2 * bounds.diagonal();
        brightness = 5 * std::pow(bounds.volume(), 2.0 / 3) / (range * range * count);
    }
    constexpr double kIntensityPerRangeSquared = 0.8;
    const auto triangles = static_cast<uint32_t>(surfaces.triangles.size());
    surfaces.triangles.resize(std::max(triangles, 1U));
    triangles_ = device.createBuffer("workload triangles", surfaces.triangles);
    info_ = {.boundsMin = bounds.min - pool.origin(),
             .range = static_cast<float>(range),
             .boundsSize = bounds.size(),
             .intensityPerRangeSquared = static_cast<float>(kIntensityPerRangeSquared * brightness),
             .first = pool.reserve(desc.count, static_cast<float>(range)),
             .count = desc.count,
             .seed = desc.seed,
             .mixedRanges = desc.kind == WorkloadKind::Mixed,
             .triangles = triangles,
             .writesEmission = 1};
    move(0);
    info_.writesEmission = 0;
}

void Workload::move(double seconds) {
    pool_.flush();
    const auto scope = commands_.scope("move");
    info_.time = static_cast<float>(seconds);
    commands_.dispatch(pipeline_, pool_.bindings() + rhi::Bindings{{"Triangles", triangles_}}, info_.count, info_);
}

} // namespace myriad
