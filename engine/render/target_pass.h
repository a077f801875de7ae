#pragma once

#include <myriad/render/geometry/draw_list.h>

namespace myriad {

/// The images of one frame before tone mapping. Each has the view's size and one sample per pixel, and can be both a
/// pass's target and a shader's texture, though not at once. They last until the view's next frame or resize.
struct FrameTargets {
    /// Rgba16Float: linear radiance times `exposure`. Alpha is the scene's coverage.
    const rhi::Texture& color;
    /// Depth32Float: the reversed-Z depth of the opaque surfaces under `view`. The background has 0.
    const rhi::Texture& depth;
    /// Rg16Float: how far each pixel's surface has moved on screen since the view's previous frame, in pixels.
    const rhi::Texture& velocity;
    View view;
    float exposure = 1;
};

/// Converts any renderer's color and depth to FrameTargets, and computes the velocity of the camera and the instances.
class TargetPass {
public:
    struct Inputs {
        const rhi::Texture& color;
        const rhi::Texture& depth; ///< From BasicRenderer::getDepth.
        const View& view;
        const Camera& camera;
        float exposure = 1;
        bool hasDistances = false;    ///< `depth` is the path tracer's.
        bool hasInstances = true;     ///< The renderer draws the scene's instances, and not voxels.
        DrawList* drawList = nullptr; ///< The rasterizer's, so that the same levels of detail are drawn.
    };

    /// `scene` must outlive the pass.
    TargetPass(rhi::Device& device, const GpuScene& scene) : device_(device), scene_(scene) {}

    /// Records the pass. An input that already has the right format is used as it is.
    FrameTargets run(const Inputs& inputs);

private:
    /// An instance slot in the previous frame.
    struct PreviousInstance {
        dmat4 worldFromMesh{1};
        uint32_t generation = 0;
        uint32_t vertexOffset = 0;
    };

    /// Returns `source` if it is a render target of `format`, and otherwise `converted`, which `shader` draws from it.
    const rhi::Texture& convert(const rhi::Texture& source, rhi::Format format, const rhi::Shader& shader,
                                rhi::Texture& converted);
    void resizeTarget(rhi::Texture& target, rhi::Format format, uvec2 size);
    /// Updates `previousInstances_`, and uploads those that have moved. Returns whether there are any.
    bool uploadMovedInstances();
    /// Returns the list of `inputs`, or else one of this pass, with the moved instances selected.
    DrawList& selectMovedInstances(const Inputs& inputs);
    void drawVelocity(const Inputs& inputs, const rhi::Texture& depth);

    rhi::Device& device_;
    const GpuScene& scene_;
    rhi::Buffer info_;
    DataPool previousData_{device_, "previous instances", 0};
    DataPool::Allocation previousTable_;
    std::unique_ptr<DrawList> ownDrawList_;
    uint32_t frameNumber_ = 0;
    rhi::Texture color_, depth_, velocity_;
    std::optional<View> previousView_;
    std::vector<PreviousInstance> previousInstances_;
    uint64_t instanceVersion_ = 0;
};

} // namespace myriad
