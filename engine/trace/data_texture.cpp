#include <myriad/trace/data_texture.h>

#include <myriad/shaders/gpu_scene/types.h>

namespace myriad {

rhi::Texture createDataTexture(rhi::Device& device, const std::string& name, rhi::Bytes entries) {
    constexpr size_t kWidth = size_t{1} << gpu::kDataTextureWidthBits;
    constexpr size_t kMaxEntries = kWidth * rhi::profile::kTextureSide;
    const size_t entryCount = std::max<size_t>(entries.size() / sizeof(uvec4), 1);
    if (entryCount > kMaxEntries)
        throw Error("the scene is too large to trace: its {} take more than {} GiB", name,
                    kMaxEntries * sizeof(uvec4) >> 30U);
    const uvec2 size(std::min(entryCount, kWidth), divideRoundingUp(entryCount, kWidth));
    std::vector<std::byte> texels(entries.begin(), entries.end());
    texels.resize(sizeof(uvec4) * size.x * size.y);
    rhi::Texture texture = device.createTexture({.name = name, .format = rhi::Format::Rgba32Uint, .size = size});
    device.commands().write(texture, texels);
    return texture;
}

} // namespace myriad
