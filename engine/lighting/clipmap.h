#pragma once

#include <myriad/lighting/cluster_stats.h>
#include <myriad/lighting/light_pool.h>
#include <myriad/lighting/light_tree.h>
#include <myriad/lighting/surface_sampler.h>

namespace myriad {

/// The parameters of a Clipmap.
struct ClipmapDesc {
    /// Approximate bounds of the scene. They only tune the cell size: surfaces and lights outside them are still lit
    /// and listed.
    Bounds scene{dvec3(-16), dvec3(16)};
    uint32_t cellPixels = 16; ///< Approximate width of a cell on screen, in pixels: 8, 16, 32 or 64.
    /// Maximum length of a cell's light list. Less important lights are folded into the cell's far-field term.
    uint32_t maxLights = gpu::kMaxListLength;
    /// Maximum total length of all lists, which is met by lowering `maxLights` within the frame. 0 allows a mean of
    /// 128 per cell at a `cellPixels` of 16, decreasing to a third of that if the uncut lists are much longer.
    uint32_t budget = 0;

    /// Slot count of the brick hash table: a power of two of at least 4,096. 0 derives it from the image size.
    uint32_t brickSlots = 0;
    /// Capacity for all lists and far-field terms, in 32-bit words. The capacity for (light, brick) pairs is about a
    /// third of it. 0 derives it from the image size.
    uint32_t scratchWords = 0;
};

/// World-space light clusters, rebuilt on the GPU each frame from a depth buffer. See docs/lighting.md. Shaders read
/// the light lists through lighting/clipmap/lookup.glsl.
class Clipmap {
public:
    /// Creates a clipmap for `lights`. `device` and `lights` must outlive it.
    Clipmap(rhi::Device& device, LightPool& lights, const ClipmapDesc& desc = {});

    /// Records the commands that build the light lists of the cells that `marks` covers, as seen from `view`.
    void build(const View& view, const Marks& marks);

    /// Records only the per-pixel shadow pass for `view`, reusing the lists of the last build. That build must have
    /// had shadows, and `marks` must have shadows and a depth buffer.
    void tracePixelShadows(const View& view, const Marks& marks);

    /// Returns the resources that lighting/clipmap/lookup.glsl reads, including those of the light pool.
    rhi::Bindings bindings() const;

    /// Waits for the last build and returns its statistics. Per-pixel means are taken over the depth buffer `depth`.
    ClusterStats measure(const rhi::Texture& depth);
    /// Returns the GPU memory that the clipmap owns, in bytes.
    size_t memoryBytes() const;

private:
    /// The resources whose size depends on the image size.
    struct Table {
        Table() = default;
        Table(rhi::Device& device, uint32_t levelSlots, const gpu::ClipmapInfo& info, uint32_t referenceWords);

        uint32_t slots = 0; ///< Includes the slots of the fallback grids.
        rhi::Buffer bricks, cellSlabs, state, candidates, records, references;
        rhi::Texture atlas;
    };

    void prepare(const View& view, const Marks& marks);
    void prepareTable(uvec2 imageSize);
    void markCells(const View& view, const Marks& marks);
    void markBox(const Bounds& box);
    void findCandidates(const Marks& marks);
    void writeLists();
    double countShadowRays(const rhi::Texture& depth);
    void forEachBrick(const rhi::Pipeline& kernel, const rhi::Bindings& extraBindings = {});
    /// Returns bindings() plus the scratch resources that only the build uses.
    rhi::Bindings getBuildBindings() const;

    rhi::Device& device_;
    LightPool& lights_;
    ClipmapDesc desc_;
    gpu::ClipmapInfo info_{};
    LightTree tree_;
    SurfaceSampler sampler_;
    rhi::Pipeline reset_, markDepth_, markBox_, dilateMarks_, pairLights_, retryPairing_;
    rhi::Pipeline sortCandidates_, testCells_, scanLists_, writeLists_;
    rhi::Buffer infoBuffer_, dispatches_, occupancy_;
    Table table_;
};

} // namespace myriad
