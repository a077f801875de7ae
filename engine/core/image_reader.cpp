#include <myriad/core/image_file.h>

#include <myriad/core/error.h>
#include <myriad/core/file.h>
#include <myriad/core/image_exr.h>
#include <myriad/core/image_hdr.h>
#include <myriad/core/image_size.h>
#include <myriad/core/png_reader.h>

#include <stb_image.h>
#include <webp/decode.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <memory>
#include <sstream>

namespace myriad {
namespace {

static_assert(std::endian::native == std::endian::little);

template <class T>
using Malloced = std::unique_ptr<T, decltype([](T* memory) { std::free(memory); })>;

const unsigned char* asUnsignedBytes(std::string_view bytes) {
    return reinterpret_cast<const unsigned char*>(bytes.data());
}

int clampLengthForStb(std::string_view bytes) {
    return static_cast<int>(std::min<size_t>(bytes.size(), std::numeric_limits<int>::max()));
}

template <class Pixel>
BasicImage<Pixel> copyToImage(uvec2 size, const typename Pixel::value_type* channels) {
    BasicImage<Pixel> image;
    image.size = size;
    const auto* pixels = reinterpret_cast<const Pixel*>(channels);
    image.pixels.assign(pixels, pixels + size_t{size.x} * size.y);
    return image;
}

Image decodePngToFloats(std::string_view bytes, std::string_view name) {
    const ByteImage encoded = decodeImage(bytes, name);
    Image image(encoded.size);
    std::ranges::transform(encoded.pixels, image.pixels.begin(), [](vec4 pixel) { return pixel / 255.0F; });
    return image;
}

Image decodePfm(std::string_view bytes, std::string_view name) {
    std::istringstream header{std::string(bytes.substr(0, 128))};
    std::string magic;
    ivec2 size(0);
    double scale = 0;
    if (!(header >> magic >> size.x >> size.y >> scale) || (magic != "PF" && magic != "Pf"))
        throw Error("{}: not a PFM image", name);
    const uvec2 extent = validateImageSize(size.x, size.y, name);
    const size_t channels = magic == "PF" ? 3 : 1;
    const size_t length = channels * sizeof(float) * extent.x * extent.y;
    if (header.eof() || bytes.size() <= static_cast<size_t>(header.tellg()) + length)
        throw Error("{}: the PFM image is cut short", name);

    Image image(extent);
    const char* next = bytes.data() + bytes.size() - length;
    for (uint32_t y = extent.y; y-- > 0;) {
        for (uint32_t x = 0; x < extent.x; ++x, next += channels * sizeof(float)) {
            uvec3 words(0);
            std::memcpy(&words.x, next, channels * sizeof(float));
            if (scale > 0)
                words = words << 24U | (words & 0xFF00U) << 8U | (words >> 8U & 0xFF00U) | words >> 24U;
            image.at(x, y) = vec4(glm::uintBitsToFloat(channels == 3 ? words : uvec3(words.x)), 1);
        }
    }
    return image;
}

bool isPng(std::string_view bytes) {
    return bytes.starts_with("\x89PNG");
}

bool isWebp(std::string_view bytes) {
    return bytes.starts_with("RIFF");
}

ByteImage decodeWebp(std::string_view bytes, uvec2 size, std::string_view name) {
    const std::unique_ptr<uint8_t, void (*)(void*)> memory(
        WebPDecodeRGBA(asUnsignedBytes(bytes), bytes.size(), nullptr, nullptr), WebPFree);
    if (!memory)
        throw Error("{}: the WebP image is broken", name);
    return copyToImage<glm::u8vec4>(size, memory.get());
}

} // namespace

Image readImage(const std::filesystem::path& path) {
    if (getLowercaseExtension(path) == ".hdr")
        return decodeHdr(readFile(path), path.string());
    const ImageFormat format = imageFormatOf(path);
    if (format == ImageFormat::Exr)
        return readExr(path);
    const auto decode = format == ImageFormat::Png ? decodePngToFloats : decodePfm;
    return decode(readFile(path), path.string());
}

uvec2 measureImage(std::string_view bytes, std::string_view name) {
    ivec2 size(0);
    if (isWebp(bytes)) {
        if (!WebPGetInfo(asUnsignedBytes(bytes), bytes.size(), &size.x, &size.y))
            throw Error("{}: the WebP image is broken", name);
        return validateImageSize(size.x, size.y, name);
    }
    // stb also accepts Radiance files here, and loops forever on a truncated one.
    if (bytes.starts_with("#?") ||
        !stbi_info_from_memory(asUnsignedBytes(bytes), clampLengthForStb(bytes), &size.x, &size.y, nullptr))
        throw Error("{}: not a PNG, JPEG, WebP, TGA or BMP image", name);
    // A BMP whose top row comes first has a negative height.
    const uvec2 extent = validateImageSize(size.x, std::abs(int64_t{size.y}), name);

    // stb synthesizes the pixels that a truncated file lacks. Deflate packs at most 1,032 bytes into one, and JPEG 64
    // pixels into a bit.
    const bool packsRuns = isPng(bytes) || bytes.starts_with("GIF");
    const size_t maxPixelsPerByte = 8 * size_t{packsRuns ? 1032U : 64U};
    if (size_t{extent.x} * extent.y > maxPixelsPerByte * bytes.size())
        throw Error("{}: the image is cut short: {} bytes cannot hold {}x{} pixels", name, bytes.size(), extent.x,
                    extent.y);
    return extent;
}

ByteImage decodeImage(std::string_view bytes, std::string_view name) {
    const uvec2 extent = measureImage(bytes, name);
    if (isWebp(bytes))
        return decodeWebp(bytes, extent, name);
    if (isPng(bytes))
        return decodePng(bytes, name);
    ivec2 size(0);
    const Malloced<stbi_uc> memory(
        stbi_load_from_memory(asUnsignedBytes(bytes), clampLengthForStb(bytes), &size.x, &size.y, nullptr, 4));
    if (!memory)
        throw Error("{}: the image is broken ({})", name, stbi_failure_reason());
    return copyToImage<glm::u8vec4>(size, memory.get());
}

} // namespace myriad
