// voxel/shadow_rays.glsl describes the layout.
#include <myriad/voxel/shadow_grid.h>

#include <myriad/scene/triangle.h>
#include <myriad/voxel/grid_triangles.h>
#include <myriad/voxel/occluders.h>
#include <myriad/voxel/surface_colors.h>
#include <myriad/voxel/triangle_lists.h>

#include <tbb/parallel_for.h>

#include <algorithm>

namespace myriad {
namespace {

/// Returns the index of each instance's first triangle, followed by the total triangle count.
std::vector<uint32_t> computeTriangleOffsets(const Scene& scene) {
    std::vector<uint32_t> offsets{0};
    for (const Instance& instance : scene.instances)
        offsets.push_back(offsets.back() +
                          static_cast<uint32_t>(getTriangleCornerCount(scene.meshes[instance.mesh]) / 3));
    return offsets;
}

/// If `desc.resolution` is 0, derives the voxel size from the triangle count and `desc.memoryBytes`: 75% of the budget
/// is for the occupied voxels and their lists, and 25% for the dense grid.
VoxelGrid createEmptyGrid(const Scene& scene, const ShadowGridDesc& desc) {
    constexpr double kVoxelsPerTriangle = 40;
    constexpr double kMinOccupiedVoxels = 1 << 16;
    constexpr double kBytesPerOccupiedVoxel = 20;
    constexpr double kBytesPerVoxel = 0.07;
    const size_t triangleCount = scene.triangleCount();
    if (triangleCount > ShadowGrid::kMaxTriangles)
        throw Error("{} triangles are too many to cast shadows: the limit is {}, instances included", triangleCount,
                    ShadowGrid::kMaxTriangles);

    const Bounds bounds = scene.bounds();
    const double maxLength = getMaxComponent(bounds.size());
    const auto bytes = static_cast<double>(std::max<size_t>(desc.memoryBytes, 1));
    const double occupiedVoxelCount =
        std::min(std::max(kVoxelsPerTriangle * static_cast<double>(triangleCount), kMinOccupiedVoxels),
                 0.75 * bytes / kBytesPerOccupiedVoxel);
    const double surfaceArea = GridTriangles(scene, VoxelGrid(ivec3(1))).area();
    // A slanted surface overlaps about 1.5 * area / voxelSize^2 voxels.
    const double automaticVoxelSize =
        std::max(std::sqrt(1.5 * surfaceArea / occupiedVoxelCount),
                 std::cbrt(bounds.thickened().volume() * kBytesPerVoxel / (0.25 * bytes)));
    const double voxelSize = std::max(desc.resolution > 0 ? maxLength / desc.resolution : automaticVoxelSize,
                                      maxLength / (VoxelGrid::kMaxSide - 2));
    VoxelGrid grid(bounds.size() / voxelSize + 2.0);
    grid.voxelSize = voxelSize;
    grid.origin = bounds.min - voxelSize / 2;
    return grid;
}

/// Returns a bound on the rounding error of a shader's positions, in voxels.
double computeRoundingError(const VoxelGrid& grid) {
    return 1e-6 * glm::length(dvec3(grid.size()));
}

/// Returns the triangle's plane, and two planes that evaluate to the barycentrics of its second and third vertex.
std::array<vec4, 3> computePlanes(Corners corners, double margin) {
    // Dilates the triangle by `margin` about its incentre, so that adjacent triangles stay watertight under rounding.
    const dvec3 edgeLengths(glm::distance(corners[1], corners[2]), glm::distance(corners[2], corners[0]),
                            glm::distance(corners[0], corners[1]));
    const double perimeter = edgeLengths.x + edgeLengths.y + edgeLengths.z;
    const dvec3 centre = glm::dmat3(corners[0], corners[1], corners[2]) * edgeLengths / perimeter;
    const double dilation = margin * std::min(perimeter / (2 * computeArea(corners)), 100 / perimeter);
    for (dvec3& corner : corners)
        corner += (corner - centre) * dilation;

    const dvec3 u = corners[1] - corners[0];
    const dvec3 v = corners[2] - corners[0];
    const glm::dmat3 rows = glm::transpose(glm::inverse(glm::dmat3(glm::normalize(glm::cross(u, v)), u, v)));
    const auto getPlane = [&](int row) { return vec4(rows[row], -glm::dot(rows[row], corners[0])); };
    return {getPlane(0), getPlane(1), getPlane(2)};
}

class ListBuilder {
public:
    ListBuilder(const Scene& scene, VoxelGrid& grid, WordPool& lists)
        : scene_(scene), grid_(grid), lists_(lists), triangles_(scene, grid),
          triangleOffsets_(computeTriangleOffsets(scene)) {}

    /// Fills the grid and the lists.
    void build() {
        addMasks(lists_.allocate(triangleOffsets_.back()));

        const std::vector<GridTriangles::Sector> sectors = triangles_.groupBySector();
        std::vector<std::vector<Overlap>> overlaps(sectors.size());
        tbb::parallel_for(size_t{0}, sectors.size(), [&](size_t i) { overlaps[i] = rasterizeSector(sectors[i]); });
        for (size_t i = 0; i < sectors.size(); ++i)
            addLists(sectors[i].voxels, std::exchange(overlaps[i], {}));
        lists_.allocate(3); // Lists are read four words at a time.
    }

    bool hasTrees() const { return hasTrees_; }

private:
    static constexpr size_t kMaxTriangleListLength = 512;

    struct Overlap {
        uint32_t voxel; ///< 64 * the block's index in the sector + the voxel's bit index.
        uint32_t triangle;

        bool operator<(const Overlap& other) const {
            return std::tie(voxel, triangle) < std::tie(other.voxel, other.triangle);
        }
    };

    uint32_t getTriangleIndex(TriangleId id) const { return triangleOffsets_[id.instance] + id.number; }

    /// Adds a mask for each alpha-tested triangle. A mesh's instances share the masks, at the largest one's resolution.
    void addMasks(uint32_t tableAddress) {
        std::vector<std::vector<uint32_t>> maskResolutions(scene_.meshes.size()); // For each triangle of each mesh.
        triangles_.forEach([&](TriangleId id, const Corners& corners) {
            if (!triangles_.getMaterial(id).hasHoles())
                return;
            constexpr double kTexelsPerVoxel = 12;
            const double maxLength =
                std::max(glm::distance(corners[0], corners[1]), glm::distance(corners[0], corners[2]));
            std::vector<uint32_t>& meshResolutions = maskResolutions[scene_.instances[id.instance].mesh];
            meshResolutions.resize(triangleOffsets_[id.instance + 1] - triangleOffsets_[id.instance]);
            meshResolutions[id.number] = std::max(
                meshResolutions[id.number], static_cast<uint32_t>(std::clamp(maxLength * kTexelsPerVoxel, 4.0, 256.0)));
        });

        const SurfaceColors colors(scene_, SurfaceColors::Need::Holes);
        std::vector<std::vector<uint32_t>> masks(maskResolutions.size());
        for (size_t mesh = 0; mesh < maskResolutions.size(); ++mesh)
            for (size_t triangle = 0; const uint32_t resolution : maskResolutions[mesh])
                masks[mesh].push_back(addMask(
                    colors.triangle(scene_.meshes[mesh], 3 * triangle++, resolution * resolution / 2.0), resolution));
        for (size_t instance = 0; instance < scene_.instances.size(); ++instance)
            for (uint32_t entry = tableAddress + triangleOffsets_[instance];
                 const uint32_t mask : masks[scene_.instances[instance].mesh])
                lists_.set(entry++, mask);
    }

    /// Adds a bitmap of `resolution` x `resolution` texels over a triangle's barycentric coordinates, and returns its
    /// address.
    uint32_t addMask(const SurfaceColors::Triangle& surface, uint32_t resolution) {
        const uint32_t mask = lists_.allocate(1 + divideRoundingUp(resolution * resolution, 32));
        lists_.set(mask, resolution);
        for (uint32_t bit = 0; bit < resolution * resolution; ++bit)
            if (const uvec2 texel(bit % resolution, bit / resolution);
                texel.x + texel.y <= resolution && surface.at((vec2(texel) + 0.5F) / static_cast<float>(resolution)))
                lists_.set(mask + 1 + bit / 32, lists_[mask + 1 + bit / 32] | 1U << bit % 32);
        return mask;
    }

    std::vector<Overlap> rasterizeSector(const GridTriangles::Sector& sector) {
        const VoxelBox blocks = sector.voxels.coarsened(VoxelGrid::kBlockShift);
        std::vector<Overlap> overlaps;
        for (const TriangleId id : sector.triangles) {
            if (triangles_.getMaterial(id).isGlass())
                continue;
            const Corners corners = triangles_.getCorners(id);
            TriangleRaster(corners).forEachCube(sector.voxels.min, sector.voxels.end - 1, [&](ivec3 voxel) {
                grid_.set(voxel, 1);
                overlaps.push_back({static_cast<uint32_t>(blocks.getLinearIndex(voxel >> VoxelGrid::kBlockShift)) * 64 +
                                        getCellBit(voxel),
                                    getTriangleIndex(id)});
            });
        }
        std::sort(overlaps.begin(), overlaps.end());
        return overlaps;
    }

    /// `overlaps` must be sorted, which is the order in which this function visits the voxels.
    void addLists(const VoxelBox& sector, std::span<const Overlap> overlaps) {
        const VoxelBox allBlocks = grid_.box().coarsened(VoxelGrid::kBlockShift);
        sector.coarsened(VoxelGrid::kBlockShift).forEach([&](ivec3 block) {
            const uint64_t mask = grid_.maskOf(block);
            if (mask == 0)
                return;
            const uint32_t record = lists_.allocate(2 + std::popcount(mask));
            lists_.set(allBlocks.getLinearIndex(block), record);
            lists_.setMask(record, mask);
            uint32_t entry = record + 2;
            forEachBit(mask, [&](uint32_t bit) {
                voxelTriangles_.clear();
                for (const uint32_t voxel = overlaps[0].voxel; !overlaps.empty() && overlaps[0].voxel == voxel;
                     overlaps = overlaps.subspan(1))
                    voxelTriangles_.push_back(overlaps[0].triangle);
                lists_.set(entry++, voxelTriangles_.size() > kMaxTriangleListLength
                                        ? addTree(block * 4 + getCellFromBit(bit))
                                        : addTriangleList(lists_, voxelTriangles_));
            });
        });
    }

    uint32_t addTree(ivec3 voxel) {
        std::vector<BoxedTriangle> boxedTriangles;
        for (const uint32_t triangle : voxelTriangles_) {
            const auto instance = static_cast<uint32_t>(std::ranges::upper_bound(triangleOffsets_, triangle) -
                                                        triangleOffsets_.begin() - 1);
            Bounds box;
            for (const dvec3& corner : triangles_.getCorners({instance, triangle - triangleOffsets_[instance]}))
                box.include(corner - dvec3(voxel));
            boxedTriangles.push_back(
                {triangle, {box.min - computeRoundingError(grid_), box.max + computeRoundingError(grid_)}});
        }
        hasTrees_ = true;
        return addTriangleTree(lists_, boxedTriangles);
    }

    const Scene& scene_;
    VoxelGrid& grid_;
    WordPool& lists_;
    GridTriangles triangles_;
    std::vector<uint32_t> triangleOffsets_;
    std::vector<uint32_t> voxelTriangles_; ///< The triangle indices of the current voxel.
    bool hasTrees_ = false;
};

} // namespace

ShadowGrid::ShadowGrid(rhi::Device& device, const Scene& scene, const ShadowGridDesc& desc)
    : grid_(createEmptyGrid(scene, desc)),
      lists_("shadowLists", grid_.box().coarsened(VoxelGrid::kBlockShift).count()) {
    std::vector<vec4> planes;
    std::vector<vec4> weights;
    GridTriangles(scene, grid_).forEach([&](TriangleId, const Corners& corners) {
        const std::array<vec4, 3> trianglePlanes =
            computeArea(corners) > 0 ? computePlanes(corners, computeRoundingError(grid_)) : std::array<vec4, 3>{};
        planes.push_back(trianglePlanes[0]);
        weights.insert(weights.end(), {trianglePlanes[1], trianglePlanes[2]});
    });
    const uvec2 size(2 * gpu::kTrianglesPerRow, planes.size() / gpu::kTrianglesPerRow + 1);
    weights.resize(size_t{size.x} * size.y);
    planes.resize(std::max<size_t>(planes.size(), 1));
    planes_ = device.createBuffer("shadow planes", planes);
    weights_ = device.createTexture({.name = "shadow weights", .format = rhi::Format::Rgba32Float, .size = size});
    device.commands().write(weights_, weights);

    ListBuilder builder(scene, grid_, lists_);
    builder.build();
    constants_.push_back({"kShadowTrees", builder.hasTrees()});
    lists_.upload(device);

    bindings_ = tracer_.emplace(device, grid_).bindings() + lists_.bindings() +
                rhi::Bindings{{"ShadowPlanes", planes_}, {"shadowWeights", weights_}};
    tracer_->addConstants(constants_);
    if (const std::optional<rhi::Constant> constant = lists_.constant())
        constants_.push_back(*constant);
}

Occluders ShadowGrid::getOccluders() const {
    Occluders occluders = createOccluders(grid_, std::nullopt);
    occluders.constants = constants_;
    occluders.bindings = bindings_;
    return occluders;
}

} // namespace myriad
