#pragma once

#include <myriad/trace/blas.h>

namespace myriad {

/// The tree of a mesh that deforms, without its boxes and its corners. Each posed instance has its own records, which a
/// BlasRefit fills. trace/refit_blas.comp describes the layout.
struct BlasTemplate {
    /// Records the upload of `blas`, which must have been built from a BlasInput with `deforms`.
    BlasTemplate(DataPool& sceneData, const Blas& blas);

    DataPool::Allocation triangles, entries;
    uint32_t triangleCount = 0, recordCount = 0, nodeCount = 0;
    uint32_t height = 0; ///< The number of levels of nodes.
};

/// Refits the BLASes of posed instances on the GPU, with one dispatch for each level of the tallest.
class BlasRefit {
public:
    BlasRefit(rhi::Device& device, DataPool& records, const DataPool& sceneData)
        : device_(device), records_(records), sceneData_(sceneData) {}

    /// Queues an instance whose records start at `firstRecord`. `padding` grows every box.
    void add(const BlasTemplate& tree, uint32_t firstRecord, uint32_t vertexOffset, float padding);
    /// Records the refit of the queued instances.
    void run();

private:
    rhi::Device& device_;
    DataPool& records_;
    const DataPool& sceneData_;
    std::vector<gpu::RefitJob> jobs_;
    uint32_t threadCount_ = 0, maxHeight_ = 0;
    rhi::Buffer jobBuffer_, nodeBoxes_;
};

} // namespace myriad
