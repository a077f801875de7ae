#pragma once

#include "scene_checks.h"

#include <nlohmann/json.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace myriad::test {

using Json = nlohmann::json;

inline constexpr int kByte = 5120, kUnsignedByte = 5121, kShort = 5122, kUnsignedShort = 5123, kUnsignedInt = 5125,
                     kFloat = 5126;

/// A glTF file for a test to edit and load. It starts as one node that shows the triangle (0,0,0), (1,0,0), (0,1,0).
class GltfFile {
public:
    GltfFile();

    Json& primitive() { return json["meshes"][0]["primitives"][0]; }

    /// Sets the value at a JSON pointer, such as "/nodes/0/mesh", to the JSON in `text`.
    void set(const std::string& pointer, std::string_view text);

    /// Appends an object to one of the file's arrays, and returns its index.
    int add(const char* array, Json object);
    int addView(std::string_view bytes);
    int addAccessor(std::string_view bytes, int componentType, const char* type, size_t count);

    template <int Length>
    void setAttribute(const char* name, const std::vector<glm::vec<Length, float>>& values) {
        const int accessor = addVectors(values);
        primitive()["attributes"][name] = accessor;
    }
    void setIndices(const std::vector<uint32_t>& indices);

    template <int Length>
    int addVectors(const std::vector<glm::vec<Length, float>>& values) {
        return addAccessor(toBytes(values), kFloat, ("VEC" + std::to_string(Length)).c_str(), values.size());
    }

    /// Adds a texture and its image.
    int addTexture(Json image);

    std::string asText(const std::string& bufferUri) const;
    std::string asGlb() const;

    /// Saves scene.gltf and scene.bin, and loads them.
    Scene load() const;
    Scene loadBytes(const char* name, std::string_view bytes) const { return loadAs(directory / name, bytes); }
    testing::AssertionResult isRefused(const std::string& cause) const;

    Json json;
    std::string buffer;
    TemporaryDirectory directory;
};

std::string encodeDataUri(std::string_view mimeType, std::string_view bytes);

} // namespace myriad::test
