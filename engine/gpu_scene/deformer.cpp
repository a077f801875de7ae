// gpu_scene/deform.comp describes the layout of the bind data.
#include <myriad/gpu_scene/deformer.h>

#include "spirv.h"

#include <myriad/compute/linear_dispatch.h>
#include <myriad/gpu_scene/packing.h>
#include <myriad/gpu_scene/pose_loop.h>
#include <myriad/rhi/growing_buffer.h>

namespace myriad {
namespace {

std::vector<uvec4> packBindData(const Mesh& mesh) {
    const auto firstInfluence = static_cast<uint32_t>(2 * mesh.bindVertices.size() * gpu::kBindVertexEntries);
    const auto firstOffsetEntry = static_cast<uint32_t>(divideRoundingUp(firstInfluence + mesh.influences.size(), 2));
    std::vector<uvec4> entries(firstOffsetEntry);
    for (size_t first = 0; const BindVertex& vertex : mesh.bindVertices) {
        packVertex(vertex.vertex, 0, &entries[first]);
        entries[first + 2] = {firstInfluence + vertex.firstInfluence, vertex.influenceCount,
                              firstOffsetEntry + gpu::kMorphOffsetEntries * vertex.firstOffset, vertex.offsetCount};
        first += gpu::kBindVertexEntries;
    }
    std::ranges::copy(std::as_bytes(std::span(mesh.influences)),
                      std::as_writable_bytes(std::span(entries).subspan(firstInfluence / 2)).begin());
    for (const MorphOffset& offset : mesh.morphOffsets)
        entries.insert(entries.end(), {packRow(offset.position, offset.target), packRow(offset.normal, offset.uv.x),
                                       packRow(offset.tangent, offset.uv.y)});
    return entries;
}

/// Writes the rows of the joints, and then the morph weights, that `bindPose` refers to.
void packPose(const BindPose& bindPose, const MeshPose& pose, std::span<vec4> rows) {
    for (size_t i = 0; i < bindPose.getJointCount(); ++i) {
        const JointRows joint = i < pose.joints.size() ? pose.joints[i] : JointRows(1);
        std::ranges::copy(std::array{joint[0], joint[1], joint[2]}, &rows[3 * i]);
    }
    for (size_t i = 0; i < bindPose.getTargetCount(); ++i)
        rows[3 * bindPose.getJointCount() + i / 4][static_cast<int>(i % 4)] =
            i < pose.morphWeights.size() ? pose.morphWeights[i] : 0;
}

} // namespace

BindPose::BindPose(DataPool& data, const Mesh& mesh) {
    const std::vector<uvec4> entries = packBindData(mesh);
    storage_ = data.allocate(entries.size());
    data.write(storage_->first, entries);
    measureBoxes(mesh);
}

void BindPose::measureBoxes(const Mesh& mesh) {
    std::vector<Bounds> joints;
    std::vector<Bounds> offsets;
    Bounds unskinned;
    for (const BindVertex& vertex : mesh.bindVertices) {
        for (const auto& [joint, weight] :
             std::span(mesh.influences).subspan(vertex.firstInfluence, vertex.influenceCount)) {
            joints.resize(std::max<size_t>(joints.size(), joint + 1));
            joints[joint].include(vertex.vertex.position);
        }
        if (vertex.influenceCount == 0)
            unskinned.include(vertex.vertex.position);
    }
    for (const MorphOffset& offset : mesh.morphOffsets) {
        offsets.resize(std::max<size_t>(offsets.size(), offset.target + 1), {dvec3(0), dvec3(0)});
        offsets[offset.target].include(offset.position);
    }
    const auto convert = [](const Bounds& box) {
        return box.empty() ? CentredBox() : CentredBox{box.centre(), box.size() / 2.0};
    };
    std::ranges::transform(joints, std::back_inserter(jointBoxes_), convert);
    std::ranges::transform(offsets, std::back_inserter(offsetBoxes_), convert);
    unskinnedBox_ = convert(unskinned);
}

// A skinned vertex is a weighted mean of where its joints put it, so it lies in the union of their transformed boxes.
Bounds BindPose::computeBounds(const MeshPose& pose) const {
    CentredBox morph{.halfSize = vec3(0)};
    for (size_t i = 0; i < std::min(offsetBoxes_.size(), pose.morphWeights.size()); ++i) {
        morph.centre += pose.morphWeights[i] * offsetBoxes_[i].centre;
        morph.halfSize += std::abs(pose.morphWeights[i]) * offsetBoxes_[i].halfSize;
    }
    vec3 low(std::numeric_limits<float>::max());
    vec3 high = -low;
    vec3 sum(0); // A minimum or a maximum can drop a NaN.
    const auto include = [&](const CentredBox& box, const JointRows& rows) {
        if (box.halfSize.x < 0)
            return;
        const vec3 centre = vec4(box.centre + morph.centre, 1) * rows;
        const vec3 halfSize =
            vec4(box.halfSize + morph.halfSize, 0) * JointRows(glm::abs(rows[0]), glm::abs(rows[1]), glm::abs(rows[2]));
        low = glm::min(low, centre - halfSize);
        high = glm::max(high, centre + halfSize);
        sum += centre + halfSize;
    };
    include(unskinnedBox_, JointRows(1));
    for (size_t i = 0; i < jointBoxes_.size(); ++i)
        include(jointBoxes_[i], i < pose.joints.size() ? pose.joints[i] : JointRows(1));
    const vec3 margin = 1e-5F * glm::max(glm::abs(low), glm::abs(high)) + 0.0F * sum;
    return {low - margin, high + margin};
}

void Deformer::run(std::span<const Input> inputs) {
    while (!inputs.empty())
        inputs = inputs.subspan(runBatch(inputs));
}

size_t Deformer::runBatch(std::span<const Input> inputs) {
    constexpr size_t kMaxBatchRows = size_t{1} << 20U;
    jobs_.clear();
    uint32_t threadCount = 0;
    uint32_t rowCount = 0;
    while (jobs_.size() < inputs.size() && rowCount + jobs_.size() < kMaxBatchRows) {
        const auto& [mesh, bindPose, pose, firstRestVertex, firstPosedVertex] = inputs[jobs_.size()];
        const uint32_t verticesPerThread = mesh->hasFlatNormals ? 3 : 1;
        const auto firstWeightRow = static_cast<uint32_t>(rowCount + 3 * bindPose->getJointCount());
        jobs_.push_back({threadCount, verticesPerThread, bindPose->getAddress(), firstRestVertex, firstPosedVertex,
                         rowCount, firstWeightRow});
        threadCount += static_cast<uint32_t>(mesh->vertices.size() / verticesPerThread);
        rowCount = firstWeightRow + static_cast<uint32_t>(divideRoundingUp(bindPose->getTargetCount(), 4));
    }
    poseRows_.resize(rowCount);
    forEachPose(jobs_.size(), [&](size_t i) {
        packPose(*inputs[i].bindPose, *inputs[i].pose, std::span(poseRows_).subspan(jobs_[i].firstJointRow));
    });
    rhi::uploadToBuffer(device_, jobBuffer_, "deformation jobs", jobs_);
    rhi::uploadToBuffer(device_, poseBuffer_, "poses", poseRows_);
    rhi::Bindings bindings = data_.getWriteBindings(); // This can replace the texture.
    bindings =
        bindings + rhi::Bindings{{"sceneData", data_.getTexture()}, {"DeformJobs", jobBuffer_}, {"Poses", poseBuffer_}};
    device_.commands().dispatch(device_.createPipeline({.compute = &spirv::deform_comp}), bindings,
                                wrapThreads(threadCount), uvec2(threadCount, jobs_.size()));
    return jobs_.size();
}

} // namespace myriad
