#include "bench/repeated_gltf.h"

#include <myriad/core/error.h>
#include <myriad/core/file.h>
#include <myriad/scene/gltf/glb.h>
#include <myriad/scene/gltf/uri.h>

#include <nlohmann/json.hpp>

#include <map>
#include <set>

namespace myriad::app {
namespace {

using nlohmann::json;

/// Maps each key to the array that its values index. Samplers, cameras and lights are not repeated.
const std::map<std::string, std::string> kArrayOfKey{
    {"attributes", "accessors"}, {"buffer", "buffers"},     {"bufferView", "bufferViews"},
    {"children", "nodes"},       {"index", "textures"},     {"indices", "accessors"},
    {"joints", "nodes"},         {"material", "materials"}, {"inverseBindMatrices", "accessors"},
    {"mesh", "meshes"},          {"nodes", "nodes"},        {"skeleton", "nodes"},
    {"skin", "skins"},           {"source", "images"},      {"targets", "accessors"}};

/// Makes the references in `value` point at the objects of one copy. `step` is the length of their array.
void shiftReferences(json& value, const json& original, size_t copy, size_t step = 0) { // NOLINT(misc-no-recursion)
    if (value.is_number_unsigned())
        value = value.get<size_t>() + copy * step;
    if (!value.is_structured())
        return;
    for (const auto& [key, inner] : value.items()) {
        const auto array = kArrayOfKey.find(key);
        const bool isDracoId = key == "attributes" && value.contains("bufferView");
        const bool isSparse = key == "indices" && inner.is_object();
        const bool isReference =
            array != kArrayOfKey.end() && original.contains(array->second) && !isDracoId && !isSparse;
        if (key != "extras")
            shiftReferences(inner, original, copy, isReference ? original[array->second].size() : step);
    }
}

json repeatDocument(const json& original, uint32_t copies) {
    std::set<std::string> arrays;
    for (const auto& [key, array] : kArrayOfKey)
        if (original.contains(array))
            arrays.insert(array);

    json result = original;
    for (uint32_t copy = 1; copy < copies; ++copy) {
        json shifted = original;
        const auto append = [](json& to, const json& more) { to.insert(to.end(), more.begin(), more.end()); };
        for (const std::string& array : arrays) {
            shiftReferences(shifted[array], original, copy);
            append(result[array], shifted[array]);
        }
        shiftReferences(shifted["scenes"], original, copy);
        for (size_t i = 0; i < shifted["scenes"].size(); ++i)
            if (shifted["scenes"][i].contains("nodes"))
                append(result["scenes"][i]["nodes"], shifted["scenes"][i]["nodes"]);
    }
    return result;
}

void prefixFileNames(json& document, const std::string& prefix) {
    for (const char* array : {"buffers", "images"}) {
        if (!document.contains(array))
            continue;
        for (json& object : document[array])
            if (const std::string uri = object.value("uri", ""); !uri.empty() && !gltf::isDataUri(uri))
                object["uri"] = uri.starts_with('/') || uri.starts_with("file:/") ? uri : prefix + uri;
    }
}

} // namespace

RepeatedGltf::RepeatedGltf(const std::filesystem::path& original, uint32_t copies)
    : directory_(std::filesystem::temp_directory_path(),
                 [](const std::filesystem::path& path) { create_directory(path); }) {
    const std::string file = readFile(original);
    const gltf::Chunks chunks = gltf::splitChunks(file);
    json document = json::parse(chunks.json);

    create_directory_symlink(absolute(original).parent_path(), directory_.getPath() / "original");
    prefixFileNames(document, "original/");
    if (!chunks.binary.empty() && document.contains("buffers") && !document["buffers"][0].contains("uri")) {
        writeFile(directory_.getPath() / "chunk.bin", chunks.binary);
        document["buffers"][0]["uri"] = "chunk.bin";
    }
    writeFile(path(), repeatDocument(document, copies).dump());
}

} // namespace myriad::app
