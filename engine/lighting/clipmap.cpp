#include <myriad/lighting/clipmap.h>

#include "spirv.h"

#include <myriad/lighting/clipmap_layout.h>

#include <algorithm>
#include <bit>

namespace myriad {
namespace {

constexpr uint32_t kAtlasLayerSlots = gpu::kAtlasRowBricks * gpu::kAtlasRowBricks;
constexpr uint32_t kMinScratchWords = 1U << 16U;
constexpr uint32_t kMaxScratchWords = gpu::kListAlignment << (32 - gpu::kCountBits);
constexpr uint32_t kDefaultScratchWords = 11U << 19U;

rhi::Buffer createWordBuffer(rhi::Device& device, const char* name, size_t count) {
    return device.createBuffer({.name = name, .size = count * sizeof(uint32_t)});
}

uint32_t computeFallbackSlotCount(uint32_t levelSlots) {
    return std::max(levelSlots / 16, kAtlasLayerSlots);
}

/// Returns the number of overflow pages of candidates, which excludes the first page of each slot.
uint32_t computeOverflowPageCount(uint32_t scratchWords) {
    return std::bit_floor(scratchWords / 4 * 3 / gpu::kPageWords);
}

/// Returns four slots for each screen tile. A tile has half a brick in most scenes, and several in foliage.
uint32_t computeSlotCount(uvec2 size, uint32_t cellPixels) {
    const double rowScale = std::max(1.0, static_cast<double>(kMinRowsForCells) / size.y);
    const double pixels = static_cast<double>(size.x) * size.y;
    const double tiles = pixels * std::min(1.0, std::pow(rowScale / cellPixels, 2));
    return std::bit_ceil(static_cast<uint32_t>(std::clamp(4 * tiles, 8192.0, 262144.0)));
}

/// Each directional light takes one bit of the shadow mask from the partial lights.
uint32_t computeMaxPartialLights(const ShadowInputs& shadows) {
    MYRIAD_ASSERT(shadows.directionalLights.size() <= gpu::kMaxDirectionalLights,
                  "directionalLights must have at most {} elements", gpu::kMaxDirectionalLights);
    return std::min(shadows.maxPixelRays,
                    gpu::kMaxShadowRays - static_cast<uint32_t>(shadows.directionalLights.size()));
}

} // namespace

Clipmap::Table::Table(rhi::Device& device, uint32_t levelSlots, const gpu::ClipmapInfo& info, uint32_t referenceWords)
    : slots(levelSlots + computeFallbackSlotCount(levelSlots)),
      bricks(device.createBuffer({.name = "bricks", .size = slots * sizeof(gpu::Brick)})),
      cellSlabs(createWordBuffer(device, "cell slabs", size_t{slots} * gpu::kBrickCells)),
      state(createWordBuffer(device, "clipmap state", sizeof(gpu::ClipmapState) / sizeof(uint32_t) + slots)),
      candidates(createWordBuffer(device, "candidates", size_t{slots + (1U << info.pageBits)} * (1 + gpu::kPageWords))),
      records(createWordBuffer(device, "brick records", size_t{slots} * gpu::kBrickTableWords + info.recordCapacity)),
      references(createWordBuffer(device, "references", referenceWords)),
      atlas(device.createTexture({.name = "cluster atlas",
                                  .format = rhi::Format::R32Uint,
                                  .size = uvec2(4 * gpu::kAtlasRowBricks),
                                  .depth = 4 * slots / kAtlasLayerSlots,
                                  .source = rhi::Source::Compute})) {
    for (const rhi::Buffer* buffer : {&bricks, &cellSlabs})
        device.commands().fill(*buffer, 0);
}

Clipmap::Clipmap(rhi::Device& device, LightPool& lights, const ClipmapDesc& desc)
    : device_(device), lights_(lights), desc_(desc), tree_(device, lights.getCapacity()), sampler_(device) {
    MYRIAD_ASSERT(desc.cellPixels >= 8 && desc.cellPixels <= 64, "cellPixels must be in [8, 64]");
    MYRIAD_ASSERT(desc.maxLights <= gpu::kMaxListLength, "maxLights must be at most {}", gpu::kMaxListLength);
    MYRIAD_ASSERT(desc.brickSlots == 0 || (std::has_single_bit(desc.brickSlots) && desc.brickSlots >= 4096),
                  "brickSlots must be 0 or a power of two of at least 4096");
    MYRIAD_ASSERT(desc.scratchWords == 0 ||
                      (desc.scratchWords >= kMinScratchWords && desc.scratchWords <= kMaxScratchWords),
                  "scratchWords must be 0 or in [{}, {}]", kMinScratchWords, kMaxScratchWords);
    const auto createKernel = [&](const rhi::Shader& shader) { return device.createPipeline({.compute = &shader}); };
    reset_ = createKernel(spirv::reset_comp);
    markDepth_ = createKernel(spirv::mark_depth_comp);
    markBox_ = createKernel(spirv::mark_box_comp);
    dilateMarks_ = createKernel(spirv::dilate_marks_comp);
    pairLights_ = createKernel(spirv::first_try_pair_lights_comp);
    retryPairing_ = createKernel(spirv::second_try_pair_lights_comp);
    sortCandidates_ = createKernel(spirv::sort_candidates_comp);
    testCells_ = createKernel(spirv::test_cells_comp);
    scanLists_ = createKernel(spirv::scan_lists_comp);
    writeLists_ = createKernel(spirv::write_lists_comp);

    info_.maxLights = desc.maxLights;
    info_.budget = desc.budget;
    info_.budgetPerCell = std::max(desc.cellPixels * desc.cellPixels / 2, 128U);
    infoBuffer_ = device.createBuffer({.name = "clipmap", .size = sizeof(info_)});
    dispatches_ = device.createBuffer({.name = "clipmap dispatches", .size = sizeof(gpu::DispatchArguments)});
    occupancy_ =
        createWordBuffer(device, "occupancy grid", size_t{gpu::kOccupancyCascades} * gpu::kOccupancyWordsPerCascade);
}

void Clipmap::build(const View& view, const Marks& marks) {
    MYRIAD_ASSERT(!marks.depth || marks.depth->desc().size == view.size(),
                  "marks.depth must have the size of the view");
    prepare(view, marks);
    markCells(view, marks);
    findCandidates(marks);
    writeLists();
    {
        const auto scope = device_.commands().scope("samples");
        sampler_.collectSamples(marks, getBuildBindings(), dispatches_);
    }
    sampler_.selectLights(marks, getBuildBindings(), dispatches_, info_.cellDispatches);
    if (marks.shadows && marks.depth) {
        const auto scope = device_.commands().scope("pixel rays");
        sampler_.tracePixels(marks, bindings());
    }
}

void Clipmap::tracePixelShadows(const View& view, const Marks& marks) {
    MYRIAD_ASSERT(info_.shadowRays > 0 && marks.shadows && marks.depth,
                  "tracePixelShadows requires a previous build with shadows, marks.shadows and marks.depth");
    sampler_.prepare(view, lights_.origin(), marks);
    sampler_.tracePixels(marks, bindings());
}

rhi::Bindings Clipmap::bindings() const {
    return lights_.bindings() + sampler_.getBindings() +
           rhi::Bindings{{"Clipmap", infoBuffer_},
                         {"Bricks", table_.bricks},
                         {"clusterAtlas", table_.atlas},
                         {"References", table_.references}};
}

ClusterStats Clipmap::measure(const rhi::Texture& depth) {
    const rhi::Buffer totalsBuffer = device_.createBuffer("list totals", gpu::ListTotals{});
    forEachBrick(device_.createPipeline({.compute = &spirv::count_lists_comp}), {{"Totals", totalsBuffer}});
    const double lightsPerPixel = computeMeanOverPixels(device_, spirv::count_pixel_lights_comp, bindings(), depth);
    const gpu::ListTotals totals = device_.read<gpu::ListTotals>(totalsBuffer, 1).front();
    const gpu::ClipmapCounters counters =
        device_.read<gpu::ClipmapCounters>(table_.state, 1, offsetof(gpu::ClipmapState, counters)).front();
    return {.bricks = counters.bricks,
            .pairs = counters.pairs,
            .clusters = counters.cells,
            .references = totals.references,
            .foldedReferences = counters.foldedReferences + counters.treeLights,
            .maxList = totals.maxLength,
            .lightsPerPixel = lightsPerPixel,
            .budgetActed = counters.foldedReferences + counters.treeLights > 0,
            .shadowRaysPerPixel = info_.shadowRays > 0 ? countShadowRays(depth) : 0};
}

double Clipmap::countShadowRays(const rhi::Texture& depth) {
    const dvec4 sampleRays = device_.read<uvec4>(table_.references, 1, gpu::kRayCountGroup * sizeof(uvec4)).front();
    const dvec2 size = depth.desc().size;
    return glm::dot(sampleRays, dvec4(1)) / (size.x * size.y) +
           computeMeanOverPixels(device_, spirv::count_pixel_rays_comp,
                                 bindings() + rhi::Bindings{{"markedDepth", depth}}, depth);
}

size_t Clipmap::memoryBytes() const {
    size_t bytes = tree_.getMemoryBytes() + sampler_.getMemoryBytes() + table_.atlas.bytes();
    for (const rhi::Buffer* buffer : {&infoBuffer_, &dispatches_, &occupancy_, &table_.candidates, &table_.records,
                                      &table_.references, &table_.bricks, &table_.cellSlabs, &table_.state})
        bytes += buffer->bytes();
    return bytes;
}

void Clipmap::prepareTable(uvec2 imageSize) {
    // Enough for two runs of candidates for one cell of every brick, and as much again for the paired lights.
    constexpr uint32_t kRecordWordsPerSlot = 80;
    constexpr uint32_t kMaxRecordWords = 30U << 20U;
    const uint32_t levelSlots = desc_.brickSlots > 0 ? desc_.brickSlots : computeSlotCount(imageSize, desc_.cellPixels);
    const uint32_t words = desc_.scratchWords > 0 ? desc_.scratchWords
                                                  : std::clamp(levelSlots * 64, kDefaultScratchWords, kMaxScratchWords);
    info_.slots = levelSlots + computeFallbackSlotCount(levelSlots);
    info_.slotBits = std::countr_zero(levelSlots);
    info_.fallbackSlotBits = std::countr_zero(computeFallbackSlotCount(levelSlots));
    info_.pageBits = std::countr_zero(computeOverflowPageCount(words));
    info_.pairCapacity = computeOverflowPageCount(words) / 4 * 3 * gpu::kPageWords; // Load factor of 3/4.
    info_.recordCapacity = std::clamp(2 * kRecordWordsPerSlot * info_.slots, words / 3 * 4, kMaxRecordWords);
    info_.maxPairedRecordWords =
        info_.recordCapacity - std::min(kRecordWordsPerSlot * info_.slots, info_.recordCapacity);
    info_.referenceCapacity = words;
    const uint32_t aggregateWord = gpu::alignedLength(std::max(words, tree_.getScratchWords()));
    info_.aggregateTable = aggregateWord / gpu::kListAlignment;
    if (table_.slots != info_.slots)
        table_ = Table(device_, levelSlots, info_, aggregateWord + tree_.getAggregateWords());
}

void Clipmap::prepare(const View& view, const Marks& marks) {
    MYRIAD_ASSERT(!marks.shadows ||
                      (marks.shadows->maxPixelRays >= 1 && marks.shadows->maxPixelRays <= gpu::kMaxShadowRays),
                  "maxPixelRays must be in [1, {}]", gpu::kMaxShadowRays);
    prepareTable(view.size());
    info_.occupancyCascades = lights_.activeLimit() > 1U << info_.slotBits ? gpu::kOccupancyCascades : 0;
    info_.shadowRays = marks.shadows ? computeMaxPartialLights(*marks.shadows) : 0;
    // Aggregation costs accuracy, so its threshold is lower only if each light costs rays and `budget` is 0.
    info_.maxOverlap = marks.shadows && desc_.budget == 0 ? 1024 : 4096;
    info_.sampleTiles = (view.size() + gpu::kSampleTileSide - 1U) / gpu::kSampleTileSide;
    tree_.describe(info_, {desc_.scene.min - lights_.origin(), desc_.scene.max - lights_.origin()},
                   lights_.activeLimit());

    // A small light count implies large ranges, so the lights are spread over enough workgroups to occupy the GPU.
    constexpr uint32_t kTargetGroupCount = 512;
    info_.lightsPerGroup = std::clamp(lights_.activeLimit() / kTargetGroupCount, 1U, gpu::kMaxLightsPerGroup);
    info_.pairGroups = std::max(divideRoundingUp(lights_.activeLimit(), info_.lightsPerGroup), 1U);

    // List lengths are unknown on the CPU, but the light count bounds them. A light costs more with shadows.
    const uint32_t lightsPerDispatch = marks.shadows ? 16 : 256;
    info_.cellDispatches = device_.info().needsShortSubmissions
                               ? std::clamp(lights_.activeLimit() / lightsPerDispatch, 1U, marks.shadows ? 16U : 8U)
                               : 1;

    layOutLevels(info_, view,
                 {.origin = lights_.origin(),
                  .scene = desc_.scene,
                  .lights = lights_.count(),
                  .cellPixels = desc_.cellPixels,
                  .smallRange = lights_.rangeAt(0.1),
                  .typicalRange = lights_.rangeAt(0.9),
                  .largeRange = lights_.rangeAt(0.99),
                  .mayUseSamples = marks.shadows || lights_.count() > std::min(desc_.maxLights, info_.budgetPerCell)});
    lights_.flush();
    device_.commands().write(infoBuffer_, info_);
    sampler_.prepare(view, lights_.origin(), marks);
}

void Clipmap::markCells(const View& view, const Marks& marks) {
    rhi::Commands& commands = device_.commands();
    {
        const auto scope = commands.scope("reset");
        commands.dispatch(reset_, getBuildBindings(), table_.slots);
    }
    const auto scope = commands.scope("mark");
    if (marks.depth)
        commands.dispatch(markDepth_, getBuildBindings() + rhi::Bindings{{"depthBuffer", *marks.depth}},
                          {view.size().x, divideRoundingUp(view.size().y, gpu::kMarkerRows), 1});
    for (const Bounds& box : marks.boxes)
        markBox(box);
    if (marks.draw)
        marks.draw(getBuildBindings());
}

void Clipmap::findCandidates(const Marks& marks) {
    rhi::Commands& commands = device_.commands();
    const rhi::Bindings buildBindings = getBuildBindings();
    if (info_.occupancyCascades > 0) {
        const auto scope = commands.scope("grow");
        // The load factor rarely exceeds 1/4, and the kernel's grid-stride loop handles the remainder.
        commands.dispatch(dilateMarks_, buildBindings, table_.slots / 4 * gpu::kDilationThreads);
    }
    {
        const auto scope = commands.scope("pair");
        commands.dispatch(pairLights_, buildBindings, info_.pairGroups * gpu::kPairThreads);
    }
    const auto scope = commands.scope("merge");
    tree_.countDensity(buildBindings, dispatches_);
    commands.dispatchIndirect(retryPairing_, buildBindings, dispatches_, offsetof(gpu::DispatchArguments, pairAgain));
    tree_.buildNodes(buildBindings, dispatches_);
    if (marks.shadows)
        sampler_.traceAggregates(marks.shadows->occluders, buildBindings, dispatches_);
    tree_.cut(buildBindings, dispatches_);
}

void Clipmap::writeLists() {
    rhi::Commands& commands = device_.commands();
    {
        const auto scope = commands.scope("sort");
        forEachBrick(sortCandidates_);
    }
    {
        const auto scope = commands.scope("test");
        forEachBrick(testCells_);
    }
    {
        const auto scope = commands.scope("scan");
        commands.dispatch(scanLists_, getBuildBindings(), 1);
    }
    const auto scope = commands.scope("write");
    forEachBrick(writeLists_);
}

void Clipmap::markBox(const Bounds& box) {
    struct Push {
        vec3 low;
        uint32_t level;
        vec3 high;
    };
    const dvec3 low = box.min - lights_.origin();
    const dvec3 high = box.max - lights_.origin();
    const dvec3 eye = info_.view.eye;
    const double maxDistance = glm::length(glm::max(glm::abs(low - eye), glm::abs(high - eye)));
    for (uint32_t level = 0; level < gpu::kLevels; ++level) {
        const dvec4 grid = info_.grids[level];
        const double end = levelEnd(info_, level);
        const double extent = end + 1 / grid.w; // Covers the level's outermost cells completely.
        const dvec3 from = glm::max(low, eye - extent) * grid.w + dvec3(grid);
        const dvec3 to = glm::min(high, eye + extent) * grid.w + dvec3(grid);
        if (glm::all(glm::lessThanEqual(from, to)))
            device_.commands().dispatch(markBox_, getBuildBindings(), uvec3((to - from) / 4.0 + 3.0),
                                        Push{from, level, to});
        if (end > maxDistance * 1.001)
            break;
    }
}

void Clipmap::forEachBrick(const rhi::Pipeline& kernel, const rhi::Bindings& extraBindings) {
    device_.commands().dispatchIndirect(kernel, getBuildBindings() + extraBindings, dispatches_,
                                        offsetof(gpu::DispatchArguments, bricks));
}

rhi::Bindings Clipmap::getBuildBindings() const {
    return bindings() + tree_.getBindings() +
           rhi::Bindings{{"State", table_.state},     {"Dispatches", dispatches_},
                         {"Records", table_.records}, {"CellSlabs", table_.cellSlabs},
                         {"Occupancy", occupancy_},   {"Candidates", table_.candidates}};
}

} // namespace myriad
