#pragma once

#include <myriad/core/image.h>
#include <myriad/scene/camera.h>
#include <myriad/scene/light.h>
#include <myriad/scene/rig.h>

#include <array>
#include <optional>
#include <string>
#include <vector>

// A scene is plain data, in glTF's conventions: metres, +Y up, counter-clockwise front faces, and (0, 0) at the top
// left of a texture.
namespace myriad {

struct Vertex {
    vec3 position{0};
    vec3 normal{0, 1, 0};
    vec4 tangent{1, 0, 0, 1}; ///< The bitangent is cross(normal, tangent.xyz) * tangent.w.
    vec2 uv{0};
};

/// A vertex before morphing and skinning.
struct BindVertex {
    Vertex vertex;
    uint32_t firstInfluence = 0, influenceCount = 0; ///< In Mesh::influences. The weights are positive, and sum to 1.
    uint32_t firstOffset = 0, offsetCount = 0;       ///< In Mesh::morphOffsets.
};

struct JointInfluence {
    uint32_t joint = 0; ///< An index into Skin::joints.
    float weight = 0;
};

/// What one morph target adds to one vertex at a weight of 1.
struct MorphOffset {
    uint32_t target = 0;
    vec3 position{0};
    vec3 normal{0};
    vec3 tangent{0};
    vec2 uv{0};
};

/// Triangles, lines or points of one material.
struct Mesh {
    enum class Topology { Triangles, Lines, Points };

    std::vector<Vertex> vertices;
    std::vector<uint32_t> indices; ///< Three for each triangle, two for each line, one for each point.
    uint32_t material = 0;
    Topology topology = Topology::Triangles;
    std::vector<vec4> colors;    ///< Linear per-vertex colors that multiply the base color. Empty means white.
    std::vector<vec2> secondUvs; ///< One per vertex if a map of the material uses UV set 1, otherwise empty.

    /// One per vertex if the mesh is skinned or has morph targets, otherwise empty. `vertices` is then its rest pose.
    std::vector<BindVertex> bindVertices;
    std::vector<JointInfluence> influences;
    std::vector<MorphOffset> morphOffsets;
    /// Makes each pose compute the normals of its triangles. Then `indices` must be 0, 1, 2 and so on.
    bool hasFlatNormals = false;
};

/// Returns the number of indices of one triangle, line or point.
constexpr uint32_t getCornerCount(Mesh::Topology topology) {
    return 3 - static_cast<uint32_t>(topology);
}

struct Instance {
    uint32_t mesh = 0;
    dmat4 worldFromMesh{1}; ///< A negative determinant makes the clockwise faces the front ones.
};

/// A texture reference: an index into Scene::images, with its sampler state and UV transform.
struct Map {
    enum class Wrap { Repeat, Mirror, Clamp };

    uint32_t image = 0;
    Wrap wrapU = Wrap::Repeat;
    Wrap wrapV = Wrap::Repeat;
    bool nearest = false;         ///< Uses nearest filtering for magnification.
    bool nearestMinified = false; ///< Uses nearest filtering for minification.
    bool mipmapped = true;
    uint32_t uvSet = 0;       ///< 0 for Vertex::uv, 1 for Mesh::secondUvs.
    glm::mat3x2 transform{1}; ///< The image is sampled at transform * vec3(uv, 1).

    bool operator==(const Map&) const = default;
};

/// A procedural texture: a value in [0, 1] as a function of UV set 0.
struct Pattern {
    enum class Kind { Checker, Noise, Mandelbrot };

    Kind kind = Kind::Checker;
    float scale = 1; ///< Checker squares, coarsest noise cells, or Mandelbrot sets per unit of UV.
    std::array<vec3, 2> colors{vec3(0), vec3(1)}; ///< As a base color: the colors at the values 0 and 1.
    /// As a bump map: the height of the value 1 above the value 0, in cell widths.
    float height = 0.05F;

    bool operator==(const Pattern&) const = default;
};

/// glTF's metallic-roughness material, with the KHR_materials extensions of the same names. A map multiplies its
/// factors.
struct Material {
    vec4 baseColor{1};
    vec3 emissive{0};
    float metallic = 0;
    float roughness = 1;
    float normalScale = 1;
    float occlusionStrength = 1;
    float alphaCutoff = 0; ///< The alpha test discards the surface where alpha is below this value.
    bool doubleSided = false;
    bool blended = false; ///< Enables alpha blending.
    bool unlit = false;   ///< Outputs the base color without lighting.

    float ior = 1.5F;      ///< At least 1, or 0 for a Fresnel term of 1.
    float specular = 1;    ///< Scales the dielectric specular reflection at every angle.
    vec3 specularColor{1}; ///< Scales the dielectric reflectance at normal incidence (F0).
    float transmission = 0;
    float thickness = 0;      ///< In the mesh's units. 0 is thin-walled, and above 0 the mesh bounds a volume.
    vec3 attenuationColor{1}; ///< The transmittance of the volume over attenuationDistance metres.
    float attenuationDistance = std::numeric_limits<float>::infinity();

    std::optional<Map> baseColorMap;         ///< sRGB, with alpha.
    std::optional<Map> metallicRoughnessMap; ///< Roughness in green, metallic in blue.
    std::optional<Map> normalMap;
    std::optional<Map> occlusionMap;     ///< In red.
    std::optional<Map> emissiveMap;      ///< sRGB.
    std::optional<Map> specularMap;      ///< In alpha.
    std::optional<Map> specularColorMap; ///< sRGB.
    std::optional<Map> transmissionMap;  ///< In red.

    // Only the path tracer supports the following members.
    float diffuseTransmission = 0; ///< The fraction of diffuse light that is transmitted to the other side.
    vec3 diffuseTransmissionColor{1};
    std::optional<Map> diffuseTransmissionMap;      ///< In alpha.
    std::optional<Map> diffuseTransmissionColorMap; ///< sRGB.
    std::optional<Pattern> baseColorPattern;
    std::optional<Pattern> normalPattern; ///< It follows the vertices' tangents, as a normal map does.

    bool hasHoles() const { return blended || alphaCutoff > 0; }
    /// Returns whether it transmits most light, and so casts no shadow in the rasterizer. An unlit material is opaque.
    bool isGlass() const { return !unlit && transmission * (1 - metallic) > 0.5F; }
    bool operator==(const Material&) const = default;
};

inline constexpr std::array kMaterialMaps{&Material::baseColorMap,
                                          &Material::metallicRoughnessMap,
                                          &Material::normalMap,
                                          &Material::occlusionMap,
                                          &Material::emissiveMap,
                                          &Material::specularMap,
                                          &Material::specularColorMap,
                                          &Material::transmissionMap,
                                          &Material::diffuseTransmissionMap,
                                          &Material::diffuseTransmissionColorMap};

struct Scene {
    std::vector<Mesh> meshes;
    std::vector<Instance> instances;
    std::vector<Material> materials;
    std::vector<ByteImage> images;
    std::vector<Light> lights;
    std::vector<DirectionalLight> directionalLights;
    std::vector<Camera> cameras;
    std::vector<std::string> warnings; ///< One line for each part of the file that the loader skipped.
    Rig rig;                           ///< The nodes and the animations. The members above are its rest pose.

    /// Returns the world-space bounds of all instances. They are tight, except that a mesh with many instances
    /// contributes its transformed bounding box. A scene with no extent gets a box of one metre.
    Bounds bounds() const;
    /// Returns the number of triangles, summed over all instances.
    size_t triangleCount() const;
};

} // namespace myriad
