#include <myriad/scene/gltf/json.h>

#include <myriad/core/file.h>
#include <myriad/scene/gltf/document.h>
#include <myriad/scene/gltf/extensions.h>
#include <myriad/scene/limits.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <unordered_set>
#include <utility>

namespace myriad::gltf {
namespace {

constexpr const char* kKtx2Extension = "KHR_texture_basisu";

bool isSupported(std::string_view extension) {
    return std::ranges::find(kSupportedExtensions, extension) != kSupportedExtensions.end();
}

/// tinygltf recurses into nested values. This runs on the text, before deep nesting can consume memory.
void validateJsonSize(std::string_view text) {
    size_t depth = 0;
    size_t values = 0; // Each follows a comma or an opening bracket.
    bool inString = false;
    for (size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (c == '\\' || c == '"' || inString) {
            i += c == '\\';
            inString ^= c == '"';
            continue;
        }
        const bool opens = c == '[' || c == '{';
        values += opens || c == ',';
        depth += opens;
        depth -= (c == ']' || c == '}') && depth > 0;
        if (depth > kMaxJsonDepth)
            throw Error("the JSON is nested more than {} deep", kMaxJsonDepth);
    }
    requireAtMost(kMaxJsonValues, values, "JSON values");
}

void requireVersion2(const Json& root) {
    const std::string version = root.is_object() ? root.value("/asset/version"_json_pointer, "") : "";
    if (version.empty())
        throw Error("not a glTF file: it has no asset version");
    if (!version.starts_with("2."))
        throw Error("glTF version {} is not supported, only 2", version);
}

/// Exporters do not always mark the extension as required, or even use it, where KTX2 is a texture's only image.
void refuseKtx2(Json& root) {
    for (const Json& texture : root["textures"]) {
        const Json extensions = texture.value("extensions", Json());
        bool isKtx2 = extensions.contains(kKtx2Extension);
        const double source = texture.value("source", -1.0); // Integers are not checked yet.
        if (source >= 0 && source < static_cast<double>(root["images"].size())) {
            const Json& image = root["images"][static_cast<size_t>(source)];
            isKtx2 =
                image.value("mimeType", "") == "image/ktx2" || getLowercaseExtension(image.value("uri", "")) == ".ktx2";
        }
        if (isKtx2 && !extensions.contains(kWebpExtension))
            throw Error("KTX2 textures ({}) are not supported: export with PNG, JPEG or WebP", kKtx2Extension);
    }
}

/// Refuses a file that needs an unknown extension, and names what an accepted one will lack.
std::vector<std::string> takeUnsupported(Json& root) {
    for (const std::string name : takeArray(root, "extensionsRequired"))
        if (!isSupported(name))
            throw Error("the required extension {} is not supported", name);
    std::vector<std::string> warnings;
    for (const std::string name : takeArray(root, "extensionsUsed"))
        if (!isSupported(name))
            warnings.push_back(fmt::format("the extension {} is ignored", name));
    return warnings;
}

bool holdsIntegers(std::string_view key) {
    static const std::unordered_set<std::string_view> kKeys{
        "attributes", "buffer",    "bufferView",    "byteLength", "byteOffset", "byteStride",
        "camera",     "children",  "componentType", "count",      "index",      "indices",
        "light",      "magFilter", "material",      "mesh",       "mode",       "nodes",
        "sampler",    "scene",     "source",        "texCoord",   "wrapS",      "inverseBindMatrices",
        "joints",     "minFilter", "skin",          "targets",    "wrapT"};
    return kKeys.contains(key);
}

/// Some exporters write -1 for an absent reference, which is also how tinygltf stores one.
bool isNullReference(const Json& value, std::string_view key) {
    static const std::unordered_set<std::string_view> kKeys{"camera", "index",   "light", "material",
                                                            "mesh",   "sampler", "skin",  "source"};
    return value.is_number() && value.get<double>() == -1 && kKeys.contains(key);
}

/// glTF allows 3.0 for the integer 3. tinygltf treats that and a negative offset as absent, and wraps an index that is
/// too large: each would silently load the wrong scene.
void normalizeInteger(Json& value, std::string_view key) {
    const double largest = key.starts_with("byte") ? 0x1p53 : std::numeric_limits<int>::max();
    const double number = value.is_number() ? value.get<double>() : -1;
    if (number < 0 || number > largest || number != std::floor(number))
        throw Error("{} is out of range for \"{}\"", value.dump(), key);
    value = static_cast<uint64_t>(number);
}

/// The key that says what a member holds. That is its own name, but for two kinds of object.
std::string_view getMemberKind(std::string_view objectKey, std::string_view name) {
    if (objectKey == "attributes" || objectKey == "targets")
        return objectKey;
    return objectKey == kMeshoptExtension && name == "mode" ? "" : name;
}

/// Checks the integers, and drops the parts that other programs own, where the same keys can mean anything.
void normalize(Json& root, std::vector<std::string>& warnings) {
    struct Member {
        std::string_view key;
        Json* value;
    };
    std::vector<Member> pending{{"", &root}};
    while (!pending.empty()) {
        const auto [key, value] = pending.back();
        pending.pop_back();
        if (value->is_object()) {
            auto& members = value->get_ref<Json::object_t&>();
            std::erase_if(members, [inExtensions = key == "extensions"](const auto& member) {
                return member.second.is_null() ||
                       (inExtensions ? !isSupported(member.first) : member.first == "extras");
            });
            for (auto& [name, member] : members)
                pending.push_back({getMemberKind(key, name), &member});
        } else if (value->is_array()) {
            for (Json& element : *value)
                pending.push_back({key, &element});
        } else if (isNullReference(*value, key)) {
            *value = -1;
            warnings.push_back(fmt::format("\"{}\" is -1, so the reference is ignored", key));
        } else if (holdsIntegers(key)) {
            normalizeInteger(*value, key);
        }
    }
}

void moveIndicesToAttributes(Json& root) {
    for (Json& mesh : root["meshes"])
        for (Json& primitive : mesh["primitives"])
            if (primitive.contains("indices"))
                primitive["attributes"][kIndicesAttribute] = std::exchange(primitive["indices"], nullptr);
}

} // namespace

Json takeArray(Json& object, const char* key) {
    Json array = std::move(object[key]);
    object.erase(key);
    if (!array.is_array() && !array.is_null())
        throw Error("\"{}\" is not an array", key);
    return array;
}

Json parseJson(std::string_view text, std::vector<std::string>& warnings) {
    validateJsonSize(text);
    Json root = Json::parse(text);
    requireVersion2(root);
    requireAtMost(kMaxMaterials, root["materials"].size(), "materials");
    refuseKtx2(root);
    warnings = takeUnsupported(root);
    // A bad index in an animation costs one channel, not the file.
    Json animations = takeArray(root, "animations");
    normalize(root, warnings);
    root["animations"] = std::move(animations);
    moveIndicesToAttributes(root);
    return root;
}

} // namespace myriad::gltf
