#pragma once

#include <myriad/render/basic_renderer.h>
#include <myriad/render/gbuffer.h>

namespace myriad {

/// Shades a G-buffer in a compute shader, from the same lists and with the same code as forward+.
class ShadingPass {
public:
    struct Inputs {
        const GBuffer& gBuffer;
        const Occluders& occluders;                    ///< Its variant is kNoShadows without shadows.
        const rhi::Texture* indirectDiffuse = nullptr; ///< It replaces the image-based lighting.
    };

    ShadingPass(rhi::Device& device, const LightAssignment& assignment, const RendererDesc& desc);

    /// Records the pass, and returns its color target. `bindings` are those of the frame and the light assignment.
    const rhi::Texture& run(const Inputs& inputs, const rhi::Bindings& bindings, float backdrop);
    const rhi::Texture& getColorTarget() const { return color_; }

private:
    rhi::Device& device_;
    std::span<const rhi::Shader* const> kernels_;
    bool tracesShadows_; ///< False if the assignment has traced them.
    RendererDesc desc_;
    rhi::Texture color_;
};

} // namespace myriad
