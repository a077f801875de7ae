#include "gltf_file.h"

#include <myriad/core/file.h>

#include <bitset>
#include <utility>

namespace myriad::test {
namespace {

std::string padded(std::string bytes, char filler) {
    bytes.resize(divideRoundingUp(bytes.size(), 4) * 4, filler);
    return bytes;
}

std::string word(size_t value) {
    return toBytes<uint32_t>({static_cast<uint32_t>(value)});
}

} // namespace

GltfFile::GltfFile()
    : json(Json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}]})")) {
    setAttribute<3>("POSITION", {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}});
}

void GltfFile::set(const std::string& pointer, std::string_view text) {
    json[Json::json_pointer(pointer)] = Json::parse(text);
}

int GltfFile::add(const char* array, Json object) {
    json[array].push_back(std::move(object));
    return static_cast<int>(json[array].size()) - 1;
}

int GltfFile::addView(std::string_view bytes) {
    const size_t offset = buffer.size();
    buffer += padded(std::string(bytes), '\0');
    json["buffers"][0]["byteLength"] = buffer.size();
    return add("bufferViews", {{"buffer", 0}, {"byteOffset", offset}, {"byteLength", bytes.size()}});
}

int GltfFile::addAccessor(std::string_view bytes, int componentType, const char* type, size_t count) {
    return add("accessors",
               {{"bufferView", addView(bytes)}, {"componentType", componentType}, {"type", type}, {"count", count}});
}

void GltfFile::setIndices(const std::vector<uint32_t>& indices) {
    primitive()["indices"] = addAccessor(toBytes(indices), kUnsignedInt, "SCALAR", indices.size());
}

int GltfFile::addTexture(Json image) {
    return add("textures", {{"source", add("images", std::move(image))}});
}

std::string GltfFile::asText(const std::string& bufferUri) const {
    Json complete = json;
    complete["buffers"][0].emplace("uri", bufferUri);
    return complete.dump(1);
}

std::string GltfFile::asGlb() const {
    const std::string text = padded(json.dump(), ' ');
    const std::string chunks = word(text.size()) + "JSON" + text + word(buffer.size()) + "BIN" + '\0' + buffer;
    return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
}

Scene GltfFile::load() const {
    writeFile(directory / "scene.bin", buffer);
    return loadBytes("scene.gltf", asText("scene.bin"));
}

testing::AssertionResult GltfFile::isRefused(const std::string& cause) const {
    const testing::AssertionResult namesFile = failsWith([&] { load(); }, "scene.gltf: ");
    return namesFile ? failsWith([&] { load(); }, cause) : namesFile;
}

std::string encodeDataUri(std::string_view mimeType, std::string_view bytes) {
    constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string bits;
    for (const unsigned char byte : bytes)
        bits += std::bitset<8>(byte).to_string();
    bits.resize(divideRoundingUp(bits.size(), 6) * 6, '0');
    std::string digits;
    for (size_t i = 0; i < bits.size(); i += 6)
        digits += kDigits[std::bitset<6>(bits, i, 6).to_ulong()];
    return "data:" + std::string(mimeType) + ";base64," + padded(digits, '=');
}

} // namespace myriad::test
