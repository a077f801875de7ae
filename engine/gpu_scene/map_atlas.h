#pragma once

#include <myriad/gpu_scene/material_info.h>
#include <myriad/rhi/device.h>

#include <map>

namespace myriad {

/// The images of one encoding, for rays. A ray can hit any material, and a shader has only 16 textures, so the images
/// are cut into small pages that fill the layers of one 3D texture. Each image gets a border of the texels that its map
/// wraps to, so bilinear filtering gives the same result as on the image alone.
class MapAtlas {
public:
    /// `images` must outlive the atlas.
    MapAtlas(rhi::Device& device, const ImageList& images, Encoding encoding);

    /// Allocates pages for the image and wrap modes of `map`, unless they have some, and returns the first.
    uint32_t add(const Map& map);
    /// Records the upload of the pages that were added since the last call. It may replace the texture. If that fails,
    /// it drops those pages.
    void upload();
    const rhi::Texture& getTexture() const { return texture_; }

private:
    using Source = std::tuple<uint32_t, Map::Wrap, Map::Wrap>;
    struct Page {
        Source source;
        ivec2 corner; ///< In its image.
    };

    void createTexture(uint32_t pageCount);
    void copyPage(const Page& page, ByteImage& destination, uvec2 corner) const;

    rhi::Device& device_;
    const ImageList& images_;
    Encoding encoding_;
    std::map<Source, uint32_t> firstPages_;
    std::vector<Page> pages_;
    uint32_t uploadedCount_ = 0;
    uint32_t capacity_ = 0;
    rhi::Texture texture_;
};

} // namespace myriad
