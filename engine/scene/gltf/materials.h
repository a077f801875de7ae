#pragma once

#include <myriad/scene/gltf/document.h>
#include <myriad/scene/scene.h>

#include <optional>
#include <string>
#include <vector>

namespace myriad::gltf {

/// Adds the file's materials, in its order. Their maps hold the file's own numbers for images and for UV sets.
void addMaterials(const Document& document, Scene& scene);

/// The numbers of the TEXCOORD attributes that a material's maps read.
struct UvSets {
    uint32_t first = 0;
    std::optional<uint32_t> second;
};

/// Renumbers the UV sets of a material's maps as 0 and 1. Maps that need a third are left out with a warning.
UvSets renumberUvSets(Material& material, std::vector<std::string>& warnings);

} // namespace myriad::gltf
