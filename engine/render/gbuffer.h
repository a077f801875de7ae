#pragma once

#include <myriad/rhi/device.h>

namespace myriad {

/// The G-buffer textures, in the encoding of render/gbuffer.glsl.
struct GBuffer {
    /// If `withExtras` is false, `extras` is a 1x1 placeholder. `source` writes the textures beside depth.
    GBuffer(rhi::Device& device, uvec2 size, rhi::Source depthSource, rhi::Source source, bool withExtras);

    rhi::Bindings bindings() const {
        return {{"depthBuffer", depth}, {"gBuffer", surfaces}, {"gBufferExtras", extras}};
    }

    bool hasExtras;
    rhi::Texture depth, surfaces, extras;
};

} // namespace myriad
