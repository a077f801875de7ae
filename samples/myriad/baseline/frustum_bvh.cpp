#include "baseline/frustum_bvh.h"

#include "spirv.h"

#include <algorithm>
#include <bit>

namespace myriad::app {
namespace {

constexpr uint32_t kMaxWords = rhi::profile::kStorageBufferBytes / sizeof(uint32_t);
constexpr uint32_t kMaxTopNodes = 128; // The BVH has no root: traversal starts with one thread per top node.
constexpr uint32_t kMortonBits = 24;   // The code length in cull_lights.comp. Only the highest bits are sorted.

/// Reallocates `buffer` if it is smaller than `bytes`, and returns whether it did.
bool ensureBufferSize(rhi::Device& device, rhi::Buffer& buffer, const char* name, size_t bytes) {
    if (buffer.bytes() >= bytes)
        return false;
    buffer = device.createBuffer({.name = name, .size = bytes});
    return true;
}

/// Returns the length of the sort key. Every eight bits cost a pass of the sort, and fewer lights need fewer bits.
uint32_t chooseMortonBits(uint32_t lights) {
    if (lights <= 2048)
        return 0;
    return lights <= 32768 ? 8 : (lights <= 524'288 ? 16 : kMortonBits);
}

} // namespace

FrustumBvh::FrustumBvh(rhi::Device& device, LightPool& lights, const Bounds& scene, uint32_t tilePixels)
    : LightAssignment(lights), device_(device), scene_(scene.thickened()),
      markClusters_(device.createPipeline({.compute = &spirv::mark_clusters_comp})),
      cullLights_(device.createPipeline({.compute = &spirv::cull_lights_comp})),
      buildNodes_(device.createPipeline({.compute = &spirv::build_nodes_comp})),
      traverseTree_(device.createPipeline({.compute = &spirv::traverse_bvh_comp})),
      infoBuffer_(device.createBuffer({.name = "frustum", .size = sizeof(info_)})) {
    info_.tileBits = std::countr_zero(tilePixels);
    info_.sceneCorner = scene_.min - lights.origin();
    info_.sceneSide = static_cast<float>(getMaxComponent(scene_.size()));
}

AssignmentShaders FrustumBvh::shaders() const {
    return {spirv::forward_frustum_frag, spirv::shade_frustum_comp};
}

const rhi::Shader* FrustumBvh::markShader() const {
    return &spirv::mark_clusters_frag;
}

void FrustumBvh::assign(const View& view, const Marks& marks) {
    MYRIAD_ASSERT(marks.boxes.empty(), "the baseline does not support marks.boxes");
    rhi::Commands& commands = device_.commands();
    const uint32_t count = lights().activeLimit();
    layOutClusters(view);
    layOutTree();
    lights().flush();
    commands.write(infoBuffer_, info_);
    commands.write(
        state_, gpu::FrustumCounters{.listWords = gpu::kListAlignment, .clusterGroups = {gpu::kClusterRow, 0, 1, 0}});
    {
        const auto scope = commands.scope("mark");
        if (marks.depth)
            commands.dispatch(markClusters_, getBuildBindings() + rhi::Bindings{{"depthBuffer", *marks.depth}},
                              {view.size().x, divideRoundingUp(view.size().y, gpu::kClusterMarkerRows), 1});
        if (marks.draw)
            marks.draw(getBuildBindings());
    }
    {
        const auto scope = commands.scope("cull");
        commands.dispatch(cullLights_, getBuildBindings(), divideRoundingUp(count, gpu::kCullsPerThread));
    }
    {
        const auto scope = commands.scope("sort");
        sort_->run(count, chooseMortonBits(count), state_);
    }
    {
        const auto scope = commands.scope("build");
        uint32_t children = count;
        for (uint32_t level = 0; level <= info_.topLevel;
             ++level, children = divideRoundingUp(children, gpu::kBranches))
            commands.dispatch(buildNodes_, getBuildBindings(), children, level);
    }
    const auto scope = commands.scope("walk");
    commands.dispatchIndirect(traverseTree_, getBuildBindings(), state_, offsetof(gpu::FrustumCounters, clusterGroups));
}

rhi::Bindings FrustumBvh::prepareBatch(uint32_t) {
    return lights().bindings() + rhi::Bindings{{"Frustum", infoBuffer_}, {"Grid", grid_}, {"References", references_}};
}

ClusterStats FrustumBvh::measure(const rhi::Texture& depth) {
    const double lightsPerPixel = computeMeanOverPixels(device_, spirv::measure_lists_comp, getBuildBindings(), depth);
    const gpu::FrustumCounters counters = device_.read<gpu::FrustumCounters>(state_, 1).front();
    device_.commands().write(state_, uvec2(0), offsetof(gpu::FrustumCounters, references));
    return {.clusters = counters.clusters,
            .references = counters.references,
            .maxList = counters.maxLength,
            .lightsPerPixel = lightsPerPixel};
}

size_t FrustumBvh::memoryBytes() const {
    size_t bytes = sort_ ? sort_->memoryBytes() : 0;
    for (const rhi::Buffer* buffer : {&infoBuffer_, &state_, &grid_, &references_, &sortedSpheres_, &nodes_})
        bytes += buffer->bytes();
    return bytes;
}

bool FrustumBvh::isComplete() {
    return !state_ || device_.read<gpu::FrustumCounters>(state_, 1).front().overflowed == 0;
}

void FrustumBvh::layOutClusters(const View& view) {
    info_.view = view.forShaders(lights().origin());
    info_.planes = view.frustum();
    info_.roundingMetres = getMaxComponent(glm::abs(info_.view.eye)) * 0x1p-21F;

    // The image's axes in world space.
    const dmat4 clipRows = glm::transpose(dmat4(info_.view.clipFromOffset));
    const dvec3 forward = -view.backward();
    const dvec2 skew(glm::dot(dvec3(clipRows[0]), forward), glm::dot(dvec3(clipRows[1]), forward));
    const dvec3 right = dvec3(clipRows[0]) - skew.x * forward;
    const dvec3 down = dvec3(clipRows[1]) - skew.y * forward;
    info_.viewFromOffset = dmat4(glm::transpose(glm::dmat3(glm::normalize(right), glm::normalize(down), forward)));
    const dvec2 viewPerClip = 1.0 / dvec2(glm::length(right), glm::length(down));
    info_.viewXyFromPixel = dvec4(2.0 * viewPerClip / dvec2(view.size()), (-1.0 - skew) * viewPerClip);

    // Clusters are about as deep as they are wide, provided that the grid fits a buffer. Tiles over 16 pixels perform
    // better at half that depth.
    const double centreDepth = glm::dot(scene_.centre() - view.eye(), forward);
    const double halfDepth = 0.53 * glm::dot(scene_.size(), glm::abs(forward));
    const double farDepth = std::max(centreDepth + halfDepth, scene_.diagonal() / 1000);
    const dvec2 depthRange = view.isPerspective()
                                 ? glm::log2(dvec2(std::max(centreDepth - halfDepth, farDepth / 256), farDepth))
                                 : dvec2(centreDepth - halfDepth, centreDepth + halfDepth);
    const uint32_t tilePixels = 1U << info_.tileBits;
    const double width = (tilePixels > 16 ? 0.5 : 1) * tilePixels / view.pixelsPerMetre();
    info_.tiles = (view.size() + tilePixels - 1U) / tilePixels;
    const uint32_t tiles = info_.tiles.x * info_.tiles.y;
    const uint32_t maxSlices = std::min(kMaxWords / tiles, 4096U);
    info_.slices = static_cast<uint32_t>(std::clamp<double>(
        (depthRange.y - depthRange.x) / (view.isPerspective() ? std::log2(1 + width) : width), 1, maxSlices));
    info_.sliceScale = static_cast<float>(info_.slices / (depthRange.y - depthRange.x));
    info_.sliceBias = static_cast<float>(-depthRange.x * info_.sliceScale);

    info_.clusterCapacity = std::min(tiles * info_.slices, kMaxWords / 4);
    ensureBufferSize(device_, state_, "visible clusters",
                     sizeof(gpu::FrustumCounters) + sizeof(uint32_t) * info_.clusterCapacity);
    const bool isReallocated =
        ensureBufferSize(device_, grid_, "cluster grid", sizeof(uint32_t) * std::bit_ceil(tiles * info_.slices));
    // When the stamp wraps around, stale words could match it.
    if (isReallocated || ++info_.stamp >> (32 - gpu::kStampShift) != 0) {
        device_.commands().fill(grid_, 0);
        info_.stamp = 1;
    }
}

void FrustumBvh::layOutTree() {
    const uint32_t count = std::max(lights().activeLimit(), 1U);
    if (ensureBufferSize(device_, sortedSpheres_, "sorted spheres", count * sizeof(vec4)))
        sort_.emplace(device_, count);
    info_.mortonShift = kMortonBits - chooseMortonBits(count);

    uint32_t nodes = divideRoundingUp(count, gpu::kBranches);
    for (info_.topLevel = 0; nodes > kMaxTopNodes; nodes = divideRoundingUp(nodes, gpu::kBranches)) {
        const auto level = static_cast<int>(info_.topLevel++);
        info_.firstNodes[level + 1] = info_.firstNodes[level] + nodes;
    }
    ensureBufferSize(device_, nodes_, "light tree",
                     2 * sizeof(vec4) * (info_.firstNodes[static_cast<int>(info_.topLevel)] + nodes));

    const size_t worstCaseWords = size_t{info_.clusterCapacity} * (count + 2 * gpu::kListAlignment);
    info_.referenceCapacity = std::min<size_t>(std::bit_ceil(worstCaseWords + gpu::kListAlignment), kMaxWords);
    if (ensureBufferSize(device_, references_, "references", info_.referenceCapacity * sizeof(uint32_t)))
        device_.commands().write(references_, uvec4(0)); // The global header: no aggregates and no cell headers.
}

rhi::Bindings FrustumBvh::getBuildBindings() {
    return prepareBatch(0) + rhi::Bindings{{"State", state_},
                                           {"Keys", sort_->keys()},
                                           {"Values", sort_->values()},
                                           {"SortedSpheres", sortedSpheres_},
                                           {"Nodes", nodes_}};
}

} // namespace myriad::app
