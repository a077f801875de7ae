#include <myriad/render/geometry/culler.h>

#include "spirv.h"

#include <myriad/compute/linear_dispatch.h>
#include <myriad/rhi/growing_buffer.h>

namespace myriad {
namespace {

struct ReducePush {
    uvec2 sourceSize;
    uint32_t sourceStart, levelStart, sampleCount;
};

/// Returns the cosine of the largest angle between the view direction and a ray of `view`.
float computeMinCosine(const gpu::View& view, vec2 imageSize) {
    float cosine = 1;
    for (const vec2 corner : {vec2(0, 0), vec2(1, 0), vec2(0, 1), vec2(1, 1)}) {
        const dvec3 direction = view.offsetFromPixel * vec4(corner * imageSize, 1, 1);
        cosine = std::min(cosine, std::abs(glm::dot(vec3(glm::normalize(direction)), view.backward)));
    }
    return cosine;
}

/// Returns gpu::CullInfo::sliceFromDistance for one slice that covers `scene`.
dvec2 computeSliceScale(const View& view, const Bounds& scene) {
    constexpr double kMaxDistanceRatio = 16;
    const dvec3 halfSize = scene.size() / 2.0;
    const dvec3 centre = scene.centre() - view.eye();
    const double farthest = glm::length(glm::abs(centre) + halfSize);
    const double nearest =
        std::max(glm::length(glm::max(glm::abs(centre) - halfSize, 0.0)), farthest / kMaxDistanceRatio);
    const dvec2 range = view.isPerspective() ? dvec2(std::log2(nearest), std::log2(farthest))
                                             : dvec2(-0.5, 0.5) * scene.diagonal() - glm::dot(centre, view.backward());
    return dvec2(1, -range.x) / std::max(range.y - range.x, 1e-9);
}

} // namespace

Culler::Culler(rhi::Device& device, const GpuScene& scene, const CullingDesc& desc, bool identifiesPrimitives)
    : device_(device), scene_(scene),
      lodPixels_(desc.lodPixels), info_{.culls = desc.isEnabled,
                                        .identifiesPrimitives = identifiesPrimitives,
                                        .isLastVertexProvoking = scene.getMeshlets().isLastVertexProvoking(),
                                        .hasMultiDraw = device.info().hasMultiDraw},
      scan_(device), cullItems_(device.createPipeline({.compute = &spirv::cull_items_comp})),
      writeDraws_(device.createPipeline({.compute = &spirv::write_draws_comp,
                                         .constants = {{"kCullsTriangles", identifiesPrimitives && desc.isEnabled}}})),
      infoBuffer_(device.createBuffer({.name = "culling", .size = sizeof(info_)})),
      pyramid_(device.createBuffer({.name = "depth pyramid", .size = sizeof(float)})) {}

void Culler::setLayout(const DrawLayout& layout) {
    info_.meshletItemCount = layout.meshletItemCount;
    info_.sortedItemCount = layout.sortedItemCount;
    info_.sliceCount = layout.sliceCount;
    info_.itemCount = static_cast<uint32_t>(layout.items.size());
    info_.wordCount = layout.wordCount;
    info_.rangeCount = static_cast<uint32_t>(layout.ranges.size());
    rhi::uploadToBuffer(device_, items_, "culling items", layout.items);
    rhi::uploadToBuffer(device_, batches_, "mesh batches", layout.batches);
    rhi::uploadToBuffer(device_, ranges_, "draw ranges", layout.ranges);
    rhi::reserveBuffer(device_, selection_, "selection", (2 * size_t{layout.wordCount} + 1) * sizeof(uint32_t));
    rhi::reserveBuffer(device_, sums_, "selection sums", (size_t{layout.wordCount} + 1) * sizeof(uint32_t));
    rhi::reserveBuffer(device_, meshletIndices_, "meshlet indices", layout.maxMeshletIndexCount * sizeof(uint32_t));
    rhi::reserveBuffer(device_, arguments_, "draw arguments", layout.ranges.size() * sizeof(rhi::DrawArguments));
    if (!slots_ || slots_.bytes() < layout.items.size() * sizeof(uvec4))
        slots_ = createDataImage(device_, "draw slots", layout.items.size() + layout.items.size() / 4 + 1);
}

void Culler::setView(const View& view) {
    info_.view = view.forShaders(view.eye());
    info_.space = scene_.uploadInstances(view.eye());
    info_.imageSize = view.size();
    info_.lodMetres = static_cast<float>(lodPixels_ / view.pixelsPerMetre());
    info_.sliceFromDistance = computeSliceScale(view, scene_.bounds()) * static_cast<double>(info_.sliceCount);
    info_.minCosine = computeMinCosine(info_.view, info_.imageSize);
    device_.commands().write(infoBuffer_, info_);
}

void Culler::selectUnoccluded() {
    select(gpu::kSelectUnoccluded, scene_.getDataTexture(), 0);
}

void Culler::selectUnsorted() {
    select(gpu::kSelectUnsorted, scene_.getDataTexture(), 0);
}

void Culler::selectDisoccluded(const rhi::Texture& depth) {
    buildPyramid(depth);
    select(gpu::kSelectDisoccluded, scene_.getDataTexture(), 0);
}

void Culler::selectMoved(const rhi::Texture& previousInstances, uint32_t frameNumber) {
    select(gpu::kSelectMoved, previousInstances, frameNumber);
}

void Culler::select(uint32_t selection, const rhi::Texture& previousInstances, uint32_t frameNumber) {
    if (info_.itemCount == 0)
        return;
    rhi::Commands& commands = device_.commands();
    const auto scope = commands.scope("cull");
    const rhi::Bindings bindings{{"Culling", infoBuffer_},
                                 {"sceneData", scene_.getDataTexture()},
                                 {"previousInstances", previousInstances},
                                 {"Items", items_},
                                 {"MeshBatches", batches_},
                                 {"DepthPyramid", pyramid_},
                                 {"Selection", selection_},
                                 {"SelectionSums", sums_},
                                 {"DrawRanges", ranges_},
                                 {"MeshletIndices", meshletIndices_},
                                 {"DrawArguments", arguments_},
                                 {"slotImage", slots_}};
    commands.fill(selection_, 0);
    commands.dispatch(cullItems_, bindings, wrapThreads(info_.itemCount), uvec2(selection, frameNumber));
    scan_.run(selection_, sums_, info_.wordCount + 1);
    commands.dispatch(
        writeDraws_, bindings,
        wrapThreads(size_t{gpu::kThreadsPerMeshlet - 1} * info_.meshletItemCount + info_.itemCount + info_.rangeCount));
}

void Culler::buildPyramid(const rhi::Texture& depth) {
    const auto scope = device_.commands().scope("pyramid");
    std::vector<ReducePush> levels;
    uint32_t cellCount = 0;
    for (uvec2 size = depth.desc().size; levels.empty() || std::max(size.x, size.y) > gpu::kMaxPyramidSpan;) {
        levels.push_back({size, levels.empty() ? 0 : levels.back().levelStart, cellCount, depth.desc().samples});
        size = gpu::shrinkPyramidLevel(size);
        cellCount += size.x * size.y;
    }
    rhi::reserveBuffer(device_, pyramid_, "depth pyramid", cellCount * sizeof(float));
    const rhi::Pipeline reduce =
        device_.createPipeline({.compute = spirv::reduce_depth_comp[depth.desc().samples > 1 ? 1 : 0]});
    for (const ReducePush& level : levels)
        device_.commands().dispatch(reduce, {{"depthBuffer", depth}, {"DepthPyramid", pyramid_}},
                                    uvec3(gpu::shrinkPyramidLevel(level.sourceSize), 1), level);
}

} // namespace myriad
