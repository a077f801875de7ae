#pragma once

#include <myriad/scene/scene.h>
#include <myriad/shaders/gpu_scene/material_types.h>

#include <memory>

// Converts a Material to the form that the shaders of every renderer read.
namespace myriad {

using ImageList = std::vector<std::shared_ptr<const ByteImage>>;

struct MapSlot {
    std::optional<Map> Material::*map;
    std::string_view binding; ///< The rasterizer's sampler. It is empty for a map that only rays read.
    Encoding encoding;
};

/// In the order of the map indices in gpu_scene/material_types.h.
inline constexpr std::array<MapSlot, gpu::kMapCount> kMapSlots{{
    {&Material::baseColorMap, "baseColorMap", Encoding::Srgb},
    {&Material::metallicRoughnessMap, "metallicRoughnessMap", Encoding::Linear},
    {&Material::normalMap, "normalMap", Encoding::Linear},
    {&Material::occlusionMap, "occlusionMap", Encoding::Linear},
    {&Material::emissiveMap, "emissiveMap", Encoding::Srgb},
    {&Material::specularMap, "specularMap", Encoding::Linear},
    {&Material::specularColorMap, "specularColorMap", Encoding::Srgb},
    {&Material::transmissionMap, "transmissionMap", Encoding::Linear},
    {&Material::diffuseTransmissionMap, "", Encoding::Linear},
    {&Material::diffuseTransmissionColorMap, "", Encoding::Srgb},
}};

/// Shader features that a scene needs. Pipelines are specialized to leave out the others.
struct SceneFeatures {
    bool hasVertexExtras = false; ///< Vertex colors or a second set of UVs.
    bool hasExtensions = false;   ///< A material has a UV transform, a second UV set, or a KHR_materials extension.
    bool hasTransparency = false;
    bool hasEmission = false;
    bool hasAlphaTest = false; ///< A material is alpha-tested or blended.
    bool hasMaps = false;
    bool hasPatterns = false;
    bool hasTransmission = false; ///< Specular or diffuse.
    bool hasThinGlass = false;

    /// Adds the features that `material` needs.
    void include(const Material& material);
    /// Returns the value of the raster shaders' constant kExtended.
    bool isExtended() const { return hasVertexExtras || hasExtensions; }

    bool operator==(const SceneFeatures&) const = default;
};

/// Returns whether the rasterizer draws `material` in its sorted, blended pass.
inline bool isTransparent(const Material& material) {
    return material.blended || (!material.unlit && material.transmission > 0);
}

/// Returns whether a mesh with `material` is the boundary of a refracting volume, and not thin-walled.
bool enclosesVolume(const Material& material);

/// Returns whether any map of `material` has a UV transform or reads the second set of UVs.
bool hasUvTransforms(const Material& material);

/// Packs everything except the maps' atlas pages. No bit of `factors.maps` is set.
gpu::MaterialRecord packMaterial(const Material& material);

} // namespace myriad
