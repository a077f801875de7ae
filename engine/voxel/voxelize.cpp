#include <myriad/voxel/voxelize.h>

#include <myriad/core/error.h>
#include <myriad/voxel/grid_triangles.h>
#include <myriad/voxel/quantizer.h>
#include <myriad/voxel/surface_colors.h>

#include <tbb/parallel_for_each.h>

namespace myriad {
namespace {

class Voxelizer {
public:
    Voxelizer(const Scene& scene, VoxelGrid& grid) : triangles_(scene, grid), grid_(grid), colors_(scene) {}

    void run() {
        const Quantizer quantizer(sampleColors(triangles_.area()));
        grid_.palette = quantizer.palette();
        tbb::parallel_for_each(triangles_.groupBySector(), [&](const GridTriangles::Sector& sector) {
            // Emissive triangles go first, so that a ceiling does not claim the voxels of a lamp below it.
            for (const bool isEmissive : {true, false})
                for (const TriangleId id : sector.triangles)
                    if ((triangles_.getMaterial(id).emissive != vec3(0)) == isEmissive)
                        voxelizeTriangle(id, sector.voxels, quantizer);
        });
    }

private:
    SurfaceColors::Triangle getTriangleColors(TriangleId id, const Corners& corners) const {
        return colors_.triangle(triangles_.getMesh(id), size_t{3} * id.number, computeArea(corners));
    }

    /// Samples colors uniformly by area, and at least once per mesh, so that a small emitter gets a palette entry.
    std::vector<VoxelMaterial> sampleColors(double faces) const {
        constexpr double kSamples = 65536;
        constexpr dvec2 kR2Step(0.7548776662, 0.5698402910); // Roberts's R2 sequence.
        std::vector<VoxelMaterial> samples;
        dvec2 point(0);
        double pendingSamples = 0;
        triangles_.forEach([&](TriangleId id, const Corners& corners) {
            if (const double area = computeArea(corners); area > 0)
                pendingSamples = std::max(pendingSamples + area / faces * kSamples, id.number == 0 ? 1.0 : 0.0);
            const auto count = static_cast<size_t>(pendingSamples);
            pendingSamples -= static_cast<double>(count);
            for (size_t i = 0; i < count; ++i) {
                point = glm::fract(point + kR2Step);
                if (const auto sample = getTriangleColors(id, corners).at(point.x + point.y > 1 ? 1.0 - point : point))
                    samples.push_back(*sample);
            }
        });
        return samples;
    }

    /// The first triangle that overlaps a voxel determines its color.
    void voxelizeTriangle(TriangleId id, const VoxelBox& sector, const Quantizer& quantizer) {
        const Corners corners = triangles_.getCorners(id);
        const SurfaceColors::Triangle colors = getTriangleColors(id, corners);
        const dvec3 u = corners[1] - corners[0];
        const dvec3 v = corners[2] - corners[0];
        const dvec3 normal = glm::cross(u, v);
        const glm::dmat2x3 weightsFromOffset =
            glm::dmat2x3(glm::cross(v, normal), glm::cross(normal, u)) / glm::dot(normal, normal);
        TriangleRaster(corners).forEachCube(sector.min, sector.end - 1, [&](ivec3 voxel) {
            if (grid_.at(voxel) != 0)
                return;
            const dvec2 weights = glm::clamp((dvec3(voxel) + 0.5 - corners[0]) * weightsFromOffset, -1e9, 1e9);
            if (const std::optional<VoxelMaterial> material = colors.at(weights))
                grid_.set(voxel, quantizer.nearest(*material));
        });
    }

    GridTriangles triangles_;
    VoxelGrid& grid_;
    SurfaceColors colors_;
};

} // namespace

VoxelGrid voxelize(const Scene& scene, uint32_t resolution) {
    if (resolution == 0 || resolution > VoxelGrid::kMaxSide)
        throw Error("a resolution of {} voxels is not from 1 to {}", resolution, VoxelGrid::kMaxSide);
    if (const size_t triangles = scene.triangleCount(); triangles > kMaxVoxelizedTriangles)
        throw Error("{} triangles are too many to voxelize: the limit is {}, instances included", triangles,
                    kMaxVoxelizedTriangles);
    const Bounds bounds = scene.bounds();
    const double voxelSize = getMaxComponent(bounds.size()) / resolution;
    VoxelGrid grid(glm::max(glm::ceil(bounds.size() / voxelSize - TriangleRaster::kOverlapTolerance / 2), 1.0));
    grid.origin = bounds.min;
    grid.voxelSize = voxelSize;
    Voxelizer(scene, grid).run();
    return grid;
}

} // namespace myriad
