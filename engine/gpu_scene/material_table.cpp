#include <myriad/gpu_scene/material_table.h>

#include <algorithm>

namespace myriad {

MaterialTable::MaterialTable(rhi::Device& device, DataPool& data)
    : data_(data), records_(data.allocate(0)), textures_(device, images_), srgbAtlas_(device, images_, Encoding::Srgb),
      linearAtlas_(device, images_, Encoding::Linear), atlasSampler_(device.createSampler({})) {}

void MaterialTable::setMaterials(size_t first, std::span<const Material> materials, const Progress& onProgress) {
    uploadImages(materials, onProgress);
    const size_t count = std::max(materials_.size(), first + materials.size());
    const bool grows = count * gpu::kEntriesPerMaterial > records_->count;
    if (grows)
        records_ = data_.allocate(std::max(count * gpu::kEntriesPerMaterial, 2 * records_->count));
    materials_.resize(count);
    drawMaterials_.resize(count);
    for (size_t i = 0; i < materials.size(); ++i) {
        materials_[first + i] = materials[i];
        changes_.record(static_cast<uint32_t>(first + i));
    }
    writeRecords(grows ? 0 : first, grows ? count : materials.size());
}

void MaterialTable::enableTextures(const Progress& onProgress) {
    if (hasTextures_)
        return;
    textures_.upload(materials_, onProgress);
    hasTextures_ = true;
    writeRecords(0, materials_.size());
}

void MaterialTable::enableAtlases(AtlasContent content) {
    if (content <= atlasContent_)
        return;
    const AtlasContent previous = std::exchange(atlasContent_, content);
    try {
        uploadImages(materials_, {});
    } catch (const Error&) {
        atlasContent_ = previous;
        throw;
    }
    writeRecords(0, materials_.size());
}

rhi::Bindings MaterialTable::getAtlasBindings() const {
    return {{"srgbPages", srgbAtlas_.getTexture(), atlasSampler_},
            {"linearPages", linearAtlas_.getTexture(), atlasSampler_}};
}

void MaterialTable::uploadImages(std::span<const Material> materials, const Progress& onProgress) {
    if (hasTextures_)
        textures_.upload(materials, onProgress);
    for (MapAtlas* atlas : {&srgbAtlas_, &linearAtlas_}) {
        for (const Material& material : materials)
            for (uint32_t i = 0; i < gpu::kMapCount; ++i)
                if (const std::optional<Map>& map = material.*kMapSlots[i].map;
                    map && isInAtlas(material, i) && &getAtlas(i) == atlas)
                    atlas->add(*map);
        atlas->upload();
    }
}

void MaterialTable::writeRecords(size_t first, size_t count) {
    std::vector<gpu::MaterialRecord> records;
    for (size_t index = first; index < first + count; ++index) {
        const Material& material = materials_[index];
        gpu::MaterialRecord& record = records.emplace_back(packMaterial(material));
        DrawMaterial& draw = drawMaterials_[index];
        draw = {.factors = record.factors,
                .opticalDepth = material.thickness / material.attenuationDistance,
                .isTransparent = isTransparent(material),
                .isDoubleSided = material.doubleSided};
        if (hasTextures_)
            draw.maps = textures_.getBindings(material);
        if (hasUvTransforms(material))
            draw.factors.mapsAddress =
                static_cast<uint32_t>(getAddress() + index * gpu::kEntriesPerMaterial + gpu::kFirstMapEntry);
        for (uint32_t i = 0; i < gpu::kMapCount; ++i) {
            const std::optional<Map>& map = material.*kMapSlots[i].map;
            draw.factors.maps |= map ? 1U << i : 0;
            if (map && isInAtlas(material, i)) {
                record.factors.maps |= 1U << i;
                record.maps[i].firstPage = getAtlas(i).add(*map);
                record.maps[i].size = images_[map->image]->size;
            }
        }
    }
    data_.write(getAddress() + first * gpu::kEntriesPerMaterial, records);
}

bool MaterialTable::isInAtlas(const Material& material, uint32_t mapIndex) const {
    if (atlasContent_ == AtlasContent::AllMaps)
        return mapIndex != gpu::kOcclusionMap; // Rays compute the occlusion themselves.
    return atlasContent_ == AtlasContent::AlphaMaps && mapIndex == gpu::kBaseColorMap && material.hasHoles();
}

MapAtlas& MaterialTable::getAtlas(uint32_t mapIndex) {
    return kMapSlots[mapIndex].encoding == Encoding::Srgb ? srgbAtlas_ : linearAtlas_;
}

} // namespace myriad
