#pragma once

#include <myriad/core/progress.h>
#include <myriad/gpu_scene/material_info.h>
#include <myriad/rhi/device.h>

#include <map>

namespace myriad {

/// The mipmapped textures and the samplers that the rasterizer binds for a material. Materials share them.
class MaterialTextures {
public:
    /// `images` must outlive this object.
    MaterialTextures(rhi::Device& device, const ImageList& images);

    /// Uploads the images that `materials` use and that have no texture yet. `onProgress` may use the device.
    void upload(std::span<const Material> materials, const Progress& onProgress);
    /// Returns a binding for each of the rasterizer's maps. `material` must have been uploaded.
    std::array<rhi::Binding, gpu::kRasterMapCount> getBindings(const Material& material);

private:
    using Key = std::pair<uint32_t, Encoding>;

    void uploadImage(Key key, std::span<const ByteImage> mips);
    const rhi::Sampler& getSampler(const Map& map);

    rhi::Device& device_;
    const ImageList& images_;
    std::map<Key, rhi::Texture> textures_;
    std::map<rhi::SamplerDesc, rhi::Sampler> samplers_;
    rhi::Texture white_;
};

} // namespace myriad
