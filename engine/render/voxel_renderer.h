#pragma once

#include <myriad/render/indirect_diffuse.h>
#include <myriad/render/shading_pass.h>

namespace myriad {

/// Casts one ray per pixel through voxels, and shades the hits as forward+ would, with shadows and diffuse bounces.
/// With no bounces the environment lights every face without occlusion, and the image has no noise.
class VoxelRenderer final : public BasicRenderer {
public:
    VoxelRenderer(rhi::Device& device, GpuVoxels& voxels, LightAssignment& assignment, const RendererDesc& desc = {});

    void render(const Shot& shot) override;
    ClusterStats measure() override { return assignment_.measure(gBuffer_.depth); }
    uint32_t pathCount() const override { return indirectDiffuse_ ? indirectDiffuse_->getAccumulatedPathCount() : 0; }
    void restart() override {
        if (indirectDiffuse_)
            indirectDiffuse_->restart();
    }

    const rhi::Texture& getDepth() const override { return gBuffer_.depth; }

    /// The directional lights, which may change between frames.
    std::vector<DirectionalLight> directionalLights;

private:
    void drawGBuffer(const View& view, const rhi::Bindings& frame);
    void assignLights(const View& view, bool reusesLists);
    const rhi::Texture& shade(const Shot& shot, const View& view, const rhi::Bindings& frame);

    GpuVoxels& voxels_;
    LightAssignment& assignment_;
    GBuffer gBuffer_;
    ShadingPass shadingPass_;
    std::optional<IndirectDiffuse> indirectDiffuse_;
    bool hasAssigned_ = false;
    std::tuple<vec3, const EnvironmentMap*, std::vector<DirectionalLight>> lastLighting_;
};

} // namespace myriad
