#include <myriad/voxel/tracer.h>

#include "spirv.h"

#include <myriad/rhi/bands.h>
#include <myriad/voxel/methods/box_grid.h>
#include <myriad/voxel/methods/box_tree.h>
#include <myriad/voxel/methods/brick_map.h>
#include <myriad/voxel/methods/distance_field.h>
#include <myriad/voxel/methods/greedy_mesh.h>
#include <myriad/voxel/methods/octree.h>
#include <myriad/voxel/occluders.h>

namespace myriad {
namespace {

static_assert(VoxelGrid::kMaxSide <= 1U << gpu::kVoxelCoordinateBits);
static_assert(spirv::cast_comp.size() == static_cast<size_t>(Traversal::GreedyMesh),
              "MYRIAD_TRAVERSALS must list every ray traversal method");

std::unique_ptr<VoxelStructure> buildStructure(const VoxelGrid& grid, Traversal traversal) {
    using enum Traversal;
    switch (traversal) {
    case PlainDda:
    case BranchlessDda: return std::make_unique<FlatMasks>(grid);
    case MultiDda: return std::make_unique<BrickMap>(grid);
    case XBrickMap: return std::make_unique<MaskTree>(grid, MaskTree::Desc{});
    case ManhattanDf: return std::make_unique<DistanceField>(grid, DistanceField::Metric::Manhattan);
    case EuclideanDf: return std::make_unique<DistanceField>(grid, DistanceField::Metric::Euclidean);
    case OctantDf: return std::make_unique<DistanceField>(grid, DistanceField::Metric::Octants);
    case Esvo: return std::make_unique<Octree>(grid);
    case Tree64:
        return std::make_unique<MaskTree>(grid, MaskTree::Desc{.rootShift = (computeRootShift(grid) + 1) & ~1});
    case BrickBvh: return std::make_unique<myriad::BrickBvh>(grid);
    case HybridBvh: return std::make_unique<myriad::HybridBvh>(grid);
    case BoxGrid:
    case GreedyMesh: break;
    }
    return std::make_unique<myriad::BoxGrid>(grid);
}

} // namespace

VoxelTracer::VoxelTracer(rhi::Device& device, const VoxelGrid& grid, Traversal traversal)
    : device_(device), grid_(grid), traversal_(traversal == Traversal::GreedyMesh ? Traversal::BoxGrid : traversal),
      info_(device.createBuffer(
          "voxel grid",
          gpu::VoxelGridInfo{grid.size(), static_cast<uint32_t>(computeRootShift(grid)), grid.size() - 1})) {
    if (traversal == Traversal::GreedyMesh)
        mesh_ = std::make_unique<GreedyMesh>(grid);
    else
        structure_ = buildStructure(grid, traversal);
}

VoxelTracer::~VoxelTracer() = default;

void VoxelTracer::update(const VoxelBox& edited) {
    const VoxelBox inside = edited.within(grid_.box());
    if (inside.count() == 0)
        return;
    changed_ = true;
    if (structure_ && !structure_->update(inside))
        structure_ = buildStructure(grid_, traversal_);
    if (mesh_)
        mesh_ = std::make_unique<GreedyMesh>(grid_);
}

void VoxelTracer::flush() {
    if (!std::exchange(changed_, false))
        return;
    if (structure_)
        structure_->upload(device_);
    if (mesh_)
        mesh_->upload(device_);
}

std::vector<VoxelHit> VoxelTracer::cast(std::span<const VoxelRay> rays, Query query) {
    constexpr size_t kWidth = 1024;
    constexpr size_t kBatch = kWidth * kWidth;
    std::vector<VoxelHit> hits;
    for (size_t first = 0; first < rays.size(); first += kBatch) {
        std::vector<gpu::VoxelRay> batch;
        for (const VoxelRay& ray : rays.subspan(first, std::min(rays.size() - first, kBatch)))
            batch.push_back({ray.origin, static_cast<float>(ray.reach), ray.direction});
        const uvec2 size(std::min(batch.size(), kWidth), divideRoundingUp(batch.size(), kWidth));
        batch.resize(size_t{size.x} * size.y);
        const std::vector<VoxelHit> found =
            hitsIn(device_.read(cast(device_.createBuffer("rays", batch), size, query)));
        hits.insert(hits.end(), found.begin(), found.end());
    }
    hits.resize(rays.size());
    return hits;
}

const rhi::Texture& VoxelTracer::cast(const View& view) {
    if (!mesh_)
        return dispatch(voxelCameraOf(view, grid_), nullptr, view.size(), Query::Closest,
                        static_cast<float>(view.getNearClipDistance() / grid_.voxelSize));
    flush();
    return mesh_->draw(device_, view, voxelCameraOf(view, grid_));
}

const rhi::Texture& VoxelTracer::cast(const rhi::Buffer& rays, uvec2 size, Query query) {
    MYRIAD_ASSERT(sizeof(gpu::VoxelRay) * size.x * size.y <= rays.bytes(), "the buffer holds fewer than {}x{} rays",
                  size.x, size.y);
    return dispatch({}, &rays, size, query, 0);
}

const rhi::Texture& VoxelTracer::dispatch(const gpu::VoxelCamera& camera, const rhi::Buffer* rays, uvec2 size,
                                          Query query, float startDistance) {
    rhi::PipelineDesc desc{.compute = choose(spirv::cast_comp),
                           .constants = {{"kFromCamera", !rays},
                                         {"kFromOnePoint", !rays && camera.originPerX == vec4(0) && startDistance == 0},
                                         {"kAnyHit", query == Query::Any}}};
    addConstants(desc.constants);
    const rhi::Pipeline kernel = device_.createPipeline(desc);
    if (!hits_ || hits_.desc().size != size)
        hits_ = device_.createTexture(
            {.name = "voxel hits", .format = rhi::Format::Rgba32Float, .size = size, .source = rhi::Source::Compute});
    // The primary ray kernel does not read Rays, so any buffer can be bound.
    const rhi::Bindings all = bindings() + rhi::Bindings{{"Rays", rays ? *rays : info_}, {"hits", hits_}};
    // Incoherent rays are dispatched in vertical strips, which improves cache locality.
    const uint32_t width = rays ? gpu::kCastStripWidth : size.x;
    rhi::recordInBands(device_, size, [&](uint32_t firstRow, uint32_t rows) {
        device_.commands().dispatch(kernel, all, {width, rows, divideRoundingUp(size.x, width)},
                                    gpu::VoxelCast{camera, {size.x, firstRow + rows}, firstRow, startDistance});
    });
    return hits_;
}

const VoxelStructure& VoxelTracer::getUploadedStructure() {
    if (!structure_) {
        structure_ = buildStructure(grid_, traversal_);
        changed_ = true;
    }
    flush();
    return *structure_;
}

rhi::Bindings VoxelTracer::bindings() {
    return getUploadedStructure().bindings() + rhi::Bindings{{"VoxelGrid", info_}};
}

const rhi::Shader* VoxelTracer::choose(std::span<const rhi::Shader* const> variants) const {
    return variants[static_cast<size_t>(traversal_)];
}

void VoxelTracer::addConstants(std::vector<rhi::Constant>& constants) {
    getUploadedStructure().addConstants(constants);
}

Occluders VoxelTracer::getOccluders() {
    Occluders occluders = createOccluders(grid_, static_cast<size_t>(traversal_));
    occluders.bindings = bindings();
    addConstants(occluders.constants);
    return occluders;
}

size_t VoxelTracer::memoryBytes() const {
    return (structure_ ? structure_->memoryBytes() : 0) + (mesh_ ? mesh_->memoryBytes() : 0);
}

gpu::VoxelCamera voxelCameraOf(const View& view, const VoxelGrid& grid) {
    // Offsets on the near plane are linear in the pixel.
    const dmat4 offsetFromPixel = view.forShaders({}).offsetFromPixel;
    const dvec4 corner = offsetFromPixel * dvec4(0, 0, 1, 1);
    const dvec4 eye((view.eye() - grid.origin) / grid.voxelSize, 0);
    if (view.isPerspective()) {
        const double scale = -1 / glm::dot(dvec3(corner), view.backward());
        return {.origin = eye,
                .direction = corner * scale,
                .directionPerX = offsetFromPixel[0] * scale,
                .directionPerY = offsetFromPixel[1] * scale};
    }
    const double scale = 1 / (corner.w * grid.voxelSize);
    return {.origin = eye + corner * scale,
            .originPerX = offsetFromPixel[0] * scale,
            .originPerY = offsetFromPixel[1] * scale,
            .direction = vec4(-view.backward(), 0)};
}

VoxelRay rayThrough(const gpu::VoxelCamera& camera, dvec2 pixel) {
    return {dvec4(camera.origin) + pixel.x * dvec4(camera.originPerX) + pixel.y * dvec4(camera.originPerY),
            dvec4(camera.direction) + pixel.x * dvec4(camera.directionPerX) + pixel.y * dvec4(camera.directionPerY)};
}

std::vector<VoxelHit> hitsIn(const Image& image) {
    std::vector<VoxelHit> hits;
    hits.reserve(image.pixels.size());
    for (const vec4& texel : image.pixels) {
        const uvec3 words = ivec3(texel.y, texel.z, texel.w);
        const uvec3 voxel = uvec3(words.x, words.x >> gpu::kVoxelCoordinateBits, words.y) & gpu::kVoxelCoordinateMask;
        VoxelHit& hit = hits.emplace_back(VoxelHit{texel.x, voxel, ivec3(0), words.z});
        if (const uint32_t face = (words.y >> gpu::kVoxelCoordinateBits) % 6; hit)
            hit.normal[static_cast<int>(face / 2)] = face % 2 == 0 ? -1 : 1;
    }
    return hits;
}

} // namespace myriad
