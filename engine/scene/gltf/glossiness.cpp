#include <myriad/scene/gltf/glossiness.h>

#include <myriad/scene/gltf/extensions.h>
#include <myriad/scene/limits.h>

#include <cmath>
#include <map>
#include <utility>
#include <vector>

namespace myriad::gltf {
namespace {

/// Roughness is 1 - `glossinessFactor` * alpha. That is not a product of a factor and a texel, so the factor is baked.
ByteImage convertToRoughness(ByteImage image, float glossinessFactor) {
    for (glm::u8vec4& texel : image.pixels)
        texel = {255, 255 - std::lround(glossinessFactor * static_cast<float>(texel.a)), 255, 255};
    return image;
}

} // namespace

void bakeGlossinessMaps(const Document& document, Scene& scene) {
    using SourceKey = std::pair<uint32_t, float>; // The image index and the glossiness factor.
    std::map<SourceKey, std::vector<Material*>> materialsBySource;
    for (size_t i = 0; i < document.model.materials.size(); ++i) {
        Material& material = scene.materials[i];
        const bool hasExtension = Fields(document.model.materials[i].extensions, kSpecularGlossinessExtension).exist();
        if (hasExtension && material.specularColorMap && material.roughness < 1)
            materialsBySource[{material.specularColorMap->image, 1 - material.roughness}].push_back(&material);
    }

    size_t pixelCount = 0;
    for (const ByteImage& image : scene.images)
        pixelCount += image.pixels.size();
    for (const auto& [source, materials] : materialsBySource)
        pixelCount += scene.images[source.first].pixels.size();
    requireAtMost(kMaxTexturePixels, pixelCount, "pixels of textures");

    for (const auto& [source, materials] : materialsBySource) {
        for (Material* material : materials) {
            material->roughness = 1;
            material->metallicRoughnessMap = material->specularColorMap;
            material->metallicRoughnessMap->image = static_cast<uint32_t>(scene.images.size());
        }
        scene.images.push_back(convertToRoughness(scene.images[source.first], source.second));
    }
}

} // namespace myriad::gltf
