#include <myriad/scene/gltf/uri.h>

#include <myriad/core/error.h>
#include <myriad/core/file.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <filesystem>

namespace myriad::gltf {
namespace {

constexpr std::array<uint8_t, 256> kBase64Values = [] {
    constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<uint8_t, 256> values{};
    for (size_t c = 0; c < values.size(); ++c)
        values[c] = static_cast<uint8_t>(kDigits.find(static_cast<char>(c)));
    return values;
}();

std::string decodeBase64(std::string_view text) {
    std::string bytes;
    bytes.reserve(text.size() * 3 / 4);
    uint32_t bits = 0;
    uint32_t bitCount = 0;
    for (const unsigned char digit : text) {
        if (kBase64Values[digit] >= 64) {
            if (digit == '=' || digit == '\r' || digit == '\n')
                continue;
            throw Error("its data URI is not valid base64");
        }
        bits = bits << 6U | kBase64Values[digit];
        bitCount += 6;
        if (bitCount >= 8) {
            bitCount -= 8;
            bytes.push_back(static_cast<char>(bits >> bitCount));
        }
    }
    return bytes;
}

/// A percent sign that starts no escape stands for itself.
std::string decodePercents(std::string_view text) {
    std::string decoded;
    while (!text.empty()) {
        uint8_t byte = 0;
        const bool escaped = text.size() >= 3 && text[0] == '%' &&
                             std::from_chars(&text[1], text.data() + 3, byte, 16).ptr == text.data() + 3 && byte != 0;
        decoded.push_back(escaped ? static_cast<char>(byte) : text[0]);
        text.remove_prefix(escaped ? 3 : 1);
    }
    return decoded;
}

std::filesystem::path resolveUri(std::string_view uri, const SceneDirectory& directory) {
    constexpr std::string_view kScheme = "file:";
    if (uri.starts_with("file:/"))
        uri.remove_prefix(kScheme.size());
    // Some exporters write Windows' separators, and some write a file's name as it is, percent signs and all.
    std::string name = decodePercents(uri);
    std::ranges::replace(name, '\\', '/');
    const bool verbatim = !directory.isAllowed(directory.path() / name) && directory.isAllowed(directory.path() / uri);
    return directory.resolveAllowed(directory.path() / (verbatim ? uri : name));
}

} // namespace

bool isDataUri(std::string_view uri) {
    return uri.starts_with("data:");
}

std::string readUri(std::string_view uri, const SceneDirectory& directory) {
    if (isDataUri(uri)) {
        const size_t comma = uri.find(',');
        if (comma == std::string_view::npos || !uri.substr(0, comma).ends_with(";base64"))
            throw Error("its data URI is not marked as base64");
        return decodeBase64(uri.substr(comma + 1));
    }
    return readFile(resolveUri(uri, directory));
}

size_t measureUri(std::string_view uri, const SceneDirectory& directory) {
    if (uri.empty())
        return 0;
    return isDataUri(uri) ? uri.size() * 3 / 4 : getReadableSize(resolveUri(uri, directory));
}

} // namespace myriad::gltf
