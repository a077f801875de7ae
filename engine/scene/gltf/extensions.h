#pragma once

#include <myriad/scene/gltf/document.h>

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace myriad::gltf {

inline constexpr const char* kAnimationPointerExtension = "KHR_animation_pointer";
inline constexpr const char* kDiffuseTransmissionExtension = "KHR_materials_diffuse_transmission";
inline constexpr const char* kDracoExtension = "KHR_draco_mesh_compression";
inline constexpr const char* kEmissiveStrengthExtension = "KHR_materials_emissive_strength";
inline constexpr const char* kInstancingExtension = "EXT_mesh_gpu_instancing";
inline constexpr const char* kIorExtension = "KHR_materials_ior";
inline constexpr const char* kLightsExtension = "KHR_lights_punctual";
inline constexpr const char* kMeshoptExtension = "EXT_meshopt_compression";
inline constexpr const char* kNodeVisibilityExtension = "KHR_node_visibility";
inline constexpr const char* kPatternsExtension = "MYRIAD_materials_patterns";
inline constexpr const char* kQuantizationExtension = "KHR_mesh_quantization";
inline constexpr const char* kSpecularExtension = "KHR_materials_specular";
inline constexpr const char* kSpecularGlossinessExtension = "KHR_materials_pbrSpecularGlossiness";
inline constexpr const char* kTextureTransformExtension = "KHR_texture_transform";
inline constexpr const char* kTransmissionExtension = "KHR_materials_transmission";
inline constexpr const char* kUnlitExtension = "KHR_materials_unlit";
inline constexpr const char* kVolumeExtension = "KHR_materials_volume";
inline constexpr const char* kWebpExtension = "EXT_texture_webp";

inline constexpr std::array kSupportedExtensions{kAnimationPointerExtension,
                                                 kDiffuseTransmissionExtension,
                                                 kDracoExtension,
                                                 kEmissiveStrengthExtension,
                                                 kInstancingExtension,
                                                 kIorExtension,
                                                 kLightsExtension,
                                                 kMeshoptExtension,
                                                 kNodeVisibilityExtension,
                                                 kPatternsExtension,
                                                 kQuantizationExtension,
                                                 kSpecularExtension,
                                                 kSpecularGlossinessExtension,
                                                 kTextureTransformExtension,
                                                 kTransmissionExtension,
                                                 kUnlitExtension,
                                                 kVolumeExtension,
                                                 kWebpExtension};

/// An object in an extension, which tinygltf leaves untyped. One that is absent has no members.
class Fields {
public:
    Fields(const tinygltf::ExtensionMap& extensions, const char* name);

    bool exist() const { return value_ != nullptr; }
    Fields operator[](const std::string& key) const;

    double number(const std::string& key, double absent) const;
    bool flag(const std::string& key, bool absent) const;
    int index(const std::string& key, int absent = -1) const { return static_cast<int>(number(key, absent)); }
    std::string_view text(const std::string& key, std::string_view absent) const;

    template <int Length>
    glm::vec<Length, double> vector(const std::string& key, glm::vec<Length, double> absent) const {
        return vectorOr(numbers(key), absent, key);
    }

private:
    explicit Fields(const tinygltf::Value* value) : value_(value) {}
    std::vector<double> numbers(const std::string& key) const;

    const tinygltf::Value* value_;
};

} // namespace myriad::gltf
