#include <myriad/trace/blas_refit.h>

#include "spirv.h"

#include <myriad/compute/linear_dispatch.h>
#include <myriad/rhi/growing_buffer.h>

namespace myriad {
namespace {

constexpr size_t kNodeBoxBytes = 2 * sizeof(vec4);

} // namespace

BlasTemplate::BlasTemplate(DataPool& sceneData, const Blas& blas)
    : triangles(sceneData.allocate(blas.triangles.size())), triangleCount(static_cast<uint32_t>(blas.triangles.size())),
      recordCount(static_cast<uint32_t>(blas.records.size())) {
    const auto firstTriangle = static_cast<uint32_t>(triangles->first);
    std::vector<uvec4> nodes;
    std::vector<uvec4> records(recordCount);
    // Children follow their parents, so this order has their heights ready.
    for (uint32_t index = recordCount; index-- > 0;) {
        const auto& rows = blas.records[index].rows;
        if (rows[0].w == gpu::kQuadRecord) {
            records[index] = {firstTriangle + rows[1].w,
                              rows[2].w == gpu::kNone ? gpu::kNone : firstTriangle + rows[2].w, rows[3].w, 1};
            continue;
        }
        uvec4 node(index, rows[0].w - gpu::kFirstFreeRecord, 0, 0);
        for (; node.z < gpu::kBvhWidth && rows[1][static_cast<int>(node.z)] != gpu::kEmptySlab; ++node.z)
            if (const uvec4& child = records[node.y + node.z]; child.w == 0)
                node.w = std::max(node.w, nodes[child.x].w + 1);
        records[index] = {nodes.size(), 0, 0, 0};
        nodes.push_back(node);
    }
    nodeCount = static_cast<uint32_t>(nodes.size());
    height = nodes.back().w + 1;
    nodes.insert(nodes.end(), records.begin(), records.end());
    entries = sceneData.allocate(nodes.size());
    sceneData.write(entries->first, nodes);
    sceneData.write(triangles->first, blas.triangles);
}

void BlasRefit::add(const BlasTemplate& tree, uint32_t firstRecord, uint32_t vertexOffset, float padding) {
    if ((size_t{threadCount_} + tree.nodeCount) * kNodeBoxBytes > rhi::profile::kStorageBufferBytes)
        run();
    const auto nodesAddress = static_cast<uint32_t>(tree.entries->first);
    jobs_.push_back({threadCount_, nodesAddress, nodesAddress + tree.nodeCount, firstRecord, vertexOffset, padding});
    threadCount_ += tree.nodeCount;
    maxHeight_ = std::max(maxHeight_, tree.height);
}

void BlasRefit::run() {
    const std::vector<gpu::RefitJob> jobs = std::exchange(jobs_, {});
    const uint32_t threadCount = std::exchange(threadCount_, 0);
    const uint32_t heightCount = std::exchange(maxHeight_, 0);
    if (jobs.empty())
        return;
    const auto scope = device_.commands().scope("refit");
    rhi::uploadToBuffer(device_, jobBuffer_, "refit jobs", jobs);
    rhi::reserveBuffer(device_, nodeBoxes_, "refit boxes", threadCount * kNodeBoxBytes);
    const rhi::Bindings bindings =
        records_.getWriteBindings() +
        rhi::Bindings{{"sceneData", sceneData_.getTexture()}, {"RefitJobs", jobBuffer_}, {"NodeBoxes", nodeBoxes_}};
    const rhi::Pipeline pipeline =
        device_.createPipeline({.compute = spirv::refit_blas_comp[records_.isInTexture() ? 1 : 0]});
    for (uint32_t height = 0; height < heightCount; ++height)
        device_.commands().dispatch(pipeline, bindings, wrapThreads(threadCount),
                                    uvec3(threadCount, jobs.size(), height));
}

} // namespace myriad
