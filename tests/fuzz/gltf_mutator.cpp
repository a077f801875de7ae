// Most changes to the bytes of a glTF file only break its JSON or a chunk's length. This changes one value of the JSON,
// or the binary chunk, and packs both up again.
#include "input.h"

#include <myriad/scene/gltf/glb.h>

#include <nlohmann/json.hpp>

#include <random>

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t maxSize); // NOLINT(readability-identifier-naming)

namespace {

using Json = nlohmann::json;

void mutateValue(Json& root, std::minstd_rand& random) {
    static const Json kEdges =
        Json::parse(R"([0, 1, 2, 3, 4, 5, 6, 12, -1, 0.5, 255, 5120, 5121, 5122, 5123, 5125, 5126,
        65536, 2147483647, 4294967296, 1e-40, 1e19, 3e38, 1e300, null, true, [], {}, "SCALAR", "VEC2", "VEC3", "VEC4"])");
    std::vector<Json*> values{&root};
    for (size_t i = 0; i < values.size(); ++i)
        if (values[i]->is_structured())
            for (Json& inner : *values[i])
                values.push_back(&inner);
    Json& value = *values[random() % values.size()];
    Json other = *values[random() % values.size()];
    if (value.is_array() && !value.empty() && random() % 2 == 0)
        value.push_back(Json(value.front()));
    else if (value.is_object() && other.is_object())
        value.update(other);
    else if (value.is_number_unsigned() && random() % 2 == 0)
        value = value.get<uint64_t>() + random() % 9 - 4;
    else
        value = random() % 4 == 0 ? other : kEdges[random() % kEdges.size()];
}

std::string encodeWord(size_t value) {
    return {reinterpret_cast<const char*>(&value), sizeof(uint32_t)};
}

/// Empty for a file that is too broken to take apart.
std::string changedGlb(std::string_view file, std::minstd_rand& random) try {
    const myriad::gltf::Chunks chunks = myriad::gltf::splitChunks(file);
    Json root = Json::parse(chunks.json);
    std::string binary(chunks.binary);
    if (binary.empty() || random() % 4 != 0)
        mutateValue(root, random);
    else
        LLVMFuzzerMutate(reinterpret_cast<uint8_t*>(binary.data()), binary.size(), binary.size());
    const std::string text = root.dump();
    const std::string body =
        encodeWord(text.size()) + "JSON" + text + encodeWord(binary.size()) + "BIN" + '\0' + binary;
    return "glTF" + encodeWord(2) + encodeWord(12 + body.size()) + body;
} catch (const std::exception&) {
    return {};
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t maxSize, unsigned seed) {
    std::minstd_rand random(seed);
    const std::string glb = random() % 4 == 0 ? "" : changedGlb(myriad::fuzz::asStringView(data, size), random);
    if (glb.empty() || glb.size() > maxSize)
        return LLVMFuzzerMutate(data, size, maxSize);
    return glb.copy(reinterpret_cast<char*>(data), maxSize);
}
