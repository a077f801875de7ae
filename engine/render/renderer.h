#pragma once

#include <myriad/render/geometry/material_resolve.h>
#include <myriad/render/geometry/mesh_pass.h>
#include <myriad/render/shading_pass.h>
#include <myriad/voxel/shadow_grid.h>

namespace myriad {

/// The rasterizer. Its frame is culling, a depth pass, the assignment of lights, forward+ or deferred shading, and tone
/// mapping.
class Renderer final : public BasicRenderer {
public:
    /// `scene` and `assignment` must outlive the renderer. Each frame draws the scene as it is then.
    Renderer(rhi::Device& device, const GpuScene& scene, LightAssignment& assignment, const RendererDesc& desc = {});

    void render(const Shot& shot) override;
    Image readLinear() override;
    void forgetFrameInputs() override { lastFrame_.reset(); }
    ClusterStats measure() override;
    const rhi::Texture& getDepth() const override { return hasCentreDepth_ ? centreDepth_ : getDepthTarget(); }

    /// Returns the draws of the last frame, for passes that draw its geometry again.
    DrawList& getDrawList() { return list_; }
    /// Waits for the last frame, and returns the number of opaque triangles, lines and points that culling has left.
    size_t countDrawnPrimitives();

private:
    /// What the targets and pipelines were created for.
    struct Configuration {
        SceneFeatures features;
        bool mixesMaterials = false;
        size_t shadowVariant = kNoShadows;
        std::vector<rhi::Constant> shadowConstants;

        bool operator==(const Configuration&) const = default;
    };
    /// What readLinear needs to shade a frame again.
    struct ShadedFrame {
        rhi::Bindings bindings;
        float backdrop = 1;
        uint64_t sceneVersion = 0;
    };

    /// Updates the draw list and `occluders_`, and returns the configuration that they need.
    Configuration followScene();
    void configure(const Configuration& configuration);
    /// Draws the opaque geometry once: depth for forward+, or what deferred shading needs.
    void drawFirstPass(const View& view, const rhi::Bindings& frame);
    void assignLights(const View& view, const rhi::Bindings& frame, bool reusesLists);
    const rhi::Texture& shade(const Shot& shot, const rhi::Bindings& frame);
    const rhi::Texture& shadeForward(const rhi::Bindings& bindings, float backdrop);
    const rhi::Texture& shadeDeferred(const rhi::Bindings& bindings, float backdrop);
    const rhi::Texture& getDepthTarget() const { return gBuffer_ ? gBuffer_->depth : depth_; }
    rhi::Bindings addSceneData(const rhi::Bindings& bindings) const;
    MeshPass::Targets getTargets() const;

    const GpuScene& scene_;
    LightAssignment& assignment_;
    DrawList list_;
    std::optional<MaterialResolve> materialResolve_;
    Occluders occluders_;
    std::optional<Configuration> configuration_;
    std::optional<GBuffer> gBuffer_;
    std::optional<ShadingPass> shadingPass_;
    rhi::Texture depth_, color_;
    rhi::Texture centreDepth_; ///< Depth at the pixel centres, under MSAA.
    bool hasAssigned_ = false;
    rhi::Pipeline
        background_; ///< Draws the sky, or under deferred shading the opaque image behind transparent surfaces.
    std::optional<MeshPass> meshPass_;
    std::optional<ShadedFrame> lastFrame_;
};

} // namespace myriad
