#pragma once

#include <myriad/trace/path_tracer.h>

namespace myriad::parity {

/// The mean radiance of a scene under its own lights.
Image tracePaths(rhi::Device& device, const Scene& scene, const PathShot& shot, const PathTracerDesc& desc,
                 uint32_t samples);

} // namespace myriad::parity
