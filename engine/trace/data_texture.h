#pragma once

#include <myriad/rhi/device.h>

namespace myriad {

/// Uploads an immutable array of uvec4 `entries` for gpu_scene/data_texture.glsl. Throws Error past 4 GiB.
rhi::Texture createDataTexture(rhi::Device& device, const std::string& name, rhi::Bytes entries);

} // namespace myriad
