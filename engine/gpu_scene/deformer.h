#pragma once

#include <myriad/gpu_scene/data_pool.h>
#include <myriad/scene/deformation.h>
#include <myriad/shaders/gpu_scene/types.h>

namespace myriad {

/// The bind pose of a mesh on the GPU, with what bounds its poses.
class BindPose {
public:
    /// Records the upload. `mesh` must have bind vertices.
    BindPose(DataPool& data, const Mesh& mesh);

    /// Returns a box around the vertices in `pose`. It is not finite if the pose is not.
    Bounds computeBounds(const MeshPose& pose) const;

    uint32_t getAddress() const { return static_cast<uint32_t>(storage_->first); }
    /// These return how many joints and morph targets the vertices refer to.
    size_t getJointCount() const { return jointBoxes_.size(); }
    size_t getTargetCount() const { return offsetBoxes_.size(); }

private:
    struct CentredBox {
        vec3 centre{0};
        vec3 halfSize{-1}; ///< Negative for an empty box.
    };

    void measureBoxes(const Mesh& mesh);

    DataPool::Allocation storage_;
    std::vector<CentredBox> jointBoxes_;  ///< Around the vertices that each joint influences.
    CentredBox unskinnedBox_;             ///< Around the other vertices.
    std::vector<CentredBox> offsetBoxes_; ///< Around 0 and the position offsets of each morph target.
};

/// Skins and morphs many instances in one dispatch.
class Deformer {
public:
    struct Input {
        const Mesh* mesh;
        const BindPose* bindPose;
        const MeshPose* pose;
        uint32_t firstRestVertex, firstPosedVertex;
    };

    Deformer(rhi::Device& device, DataPool& data) : device_(device), data_(data) {}

    /// Records writing the vertices of each input, whose range of the pool must be allocated.
    void run(std::span<const Input> inputs);

private:
    /// Runs as many of `inputs` as fit one upload, and returns their number.
    size_t runBatch(std::span<const Input> inputs);

    rhi::Device& device_;
    DataPool& data_;
    std::vector<gpu::DeformJob> jobs_;
    std::vector<vec4> poseRows_;
    rhi::Buffer jobBuffer_, poseBuffer_;
};

} // namespace myriad
