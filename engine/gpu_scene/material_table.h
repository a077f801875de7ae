#pragma once

#include <myriad/gpu_scene/change_log.h>
#include <myriad/gpu_scene/data_pool.h>
#include <myriad/gpu_scene/map_atlas.h>
#include <myriad/gpu_scene/material_textures.h>

namespace myriad {

/// What the rasterizer pushes and binds to draw with a material.
struct DrawMaterial {
    gpu::MaterialInfo factors;
    std::array<rhi::Binding, gpu::kRasterMapCount> maps;
    /// The volume's thickness in attenuation distances. `factors.attenuation` is raised to this times an instance's
    /// scale.
    float opticalDepth = 0;
    bool isTransparent = false;
    bool isDoubleSided = false;
};

/// The maps that the atlases hold. Each value includes those before it.
enum class AtlasContent {
    None,
    AlphaMaps, ///< Enough for shadow rays.
    AllMaps,
};

/// A scene's materials and images. Each material has one gpu::MaterialRecord in the scene's DataPool. An image reaches
/// the GPU only in the forms that have been requested: as a texture for the rasterizer, or as atlas pages for rays.
class MaterialTable {
public:
    MaterialTable(rhi::Device& device, DataPool& data);

    void addImage(std::shared_ptr<const ByteImage> image) { images_.push_back(std::move(image)); }
    /// Replaces the materials from index `first` on, and appends those that are past the end. Their maps must refer to
    /// images of this table. If it throws, the table is unchanged.
    void setMaterials(size_t first, std::span<const Material> materials, const Progress& onProgress = {});

    /// These upload images for the current materials, and for all later ones.
    void enableTextures(const Progress& onProgress);
    void enableAtlases(AtlasContent content);
    bool hasTextures() const { return hasTextures_; }

    std::span<const Material> getMaterials() const { return materials_; }
    const ImageList& getImages() const { return images_; }
    /// Requires hasTextures().
    const DrawMaterial& getDrawMaterial(uint32_t index) const { return drawMaterials_[index]; }
    /// Returns the address of the first record. It changes when the table grows.
    uint32_t getAddress() const { return static_cast<uint32_t>(records_->first); }
    rhi::Bindings getAtlasBindings() const;
    const ChangeLog& getChanges() const { return changes_; }

private:
    /// Uploads the images of `materials` in the enabled forms.
    void uploadImages(std::span<const Material> materials, const Progress& onProgress);
    void writeRecords(size_t first, size_t count);
    bool isInAtlas(const Material& material, uint32_t mapIndex) const;
    MapAtlas& getAtlas(uint32_t mapIndex);

    DataPool& data_;
    ImageList images_;
    std::vector<Material> materials_;
    std::vector<DrawMaterial> drawMaterials_;
    ChangeLog changes_;
    DataPool::Allocation records_;
    MaterialTextures textures_;
    bool hasTextures_ = false;
    MapAtlas srgbAtlas_, linearAtlas_;
    AtlasContent atlasContent_ = AtlasContent::None;
    rhi::Sampler atlasSampler_;
};

} // namespace myriad
