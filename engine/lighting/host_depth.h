#pragma once

#include <myriad/lighting/light_pool.h>
#include <myriad/lighting/view.h>

namespace myriad {

/// The depth and clip-space conventions of a host (the engine that embeds Myriad). The defaults are Vulkan's.
struct DepthConvention {
    bool fromMinusOne = false; ///< Clip-space depth is in [-1, 1], as in OpenGL without glClipControl.
    bool reversed = false;     ///< Reversed Z: 1 is near, and the buffer is cleared to 0.
    /// Row 0 is at y = +1 of clip space, as with a viewport of negative height or GL_UPPER_LEFT. By default it is at y
    /// = -1 in both OpenGL and Vulkan.
    bool flipped = false;
};

/// OpenGL's default convention.
inline constexpr DepthConvention kGlDepth{.fromMinusOne = true};

/// Converts a host's depth buffer and view-projection matrix into the depth buffer and the View that a Clipmap takes.
/// The row order is preserved, so pixel coordinates equal the host's gl_FragCoord.
class HostDepth {
public:
    /// Creates a converter for depth buffers with `convention`. Positions are relative to the origin of `lights`.
    HostDepth(rhi::Device& device, const LightPool& lights, const DepthConvention& convention = {});

    /// Records the conversion of `depth`, a single-sampled wrapped depth buffer of any format that was rendered with
    /// the matrix `clipFromWorld`. Returns the corresponding View.
    View convert(const rhi::Texture& depth, const dmat4& clipFromWorld);

    /// Returns the converted depth buffer, for Marks::depth.
    const rhi::Texture& texture() const { return converted_; }
    /// Returns the resources that lighting/host_depth.glsl reads.
    rhi::Bindings bindings() const { return {{"HostView", view_}, {"hostDepth", converted_}}; }

private:
    rhi::Device& device_;
    dvec3 origin_;
    DepthConvention convention_;
    rhi::Pipeline convert_;
    rhi::Buffer view_;
    rhi::Texture converted_;
};

} // namespace myriad
