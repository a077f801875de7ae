#include <myriad/render/gbuffer.h>

namespace myriad {

GBuffer::GBuffer(rhi::Device& device, uvec2 size, rhi::Source depthSource, rhi::Source source, bool withExtras)
    : hasExtras(withExtras),
      depth(device.createTexture(
          {.name = "depth",
           .format = depthSource == rhi::Source::Render ? rhi::Format::Depth32Float : rhi::Format::R32Float,
           .size = size,
           .source = depthSource})),
      surfaces(device.createTexture(
          {.name = "G-buffer", .format = rhi::Format::Rgba32Uint, .size = size, .source = source})),
      extras(device.createTexture({.name = "G-buffer extras",
                                   .format = rhi::Format::Rgba32Uint,
                                   .size = withExtras ? size : uvec2(1),
                                   .source = source})) {}

} // namespace myriad
