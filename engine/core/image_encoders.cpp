// Compressing a large image on one core takes longer than loading and rendering it. So PNG is written here, in strips
// that all cores compress at once.
#include <myriad/core/image_encoders.h>

#include <fmt/format.h>
#include <tbb/parallel_for.h>
#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <array>
#include <memory>
#include <numeric>

namespace myriad {
namespace {

constexpr uint32_t kStripRows = 16;
constexpr std::string_view kZlibHeader = "\x78\x01";

/// Concatenates the little-endian bytes of `values`.
template <class... Values>
std::string packBytes(const Values&... values) {
    return (std::string(reinterpret_cast<const char*>(&values), sizeof(values)) + ...);
}

std::string encodeBigEndian(size_t word) {
    std::string bytes = packBytes(static_cast<uint32_t>(word));
    std::ranges::reverse(bytes);
    return bytes;
}

std::string concatenate(std::string head, const std::vector<std::string>& parts, std::string_view tail) {
    head.reserve(std::accumulate(parts.begin(), parts.end(), head.size() + tail.size(),
                                 [](size_t sum, const std::string& part) { return sum + part.size(); }));
    for (const std::string& part : parts)
        head += part;
    head += tail;
    return head;
}

size_t computeStripCount(const Image& image) {
    return divideRoundingUp(image.size.y, kStripRows);
}

/// Returns the result of `encode(firstRow, endRow)` for each strip.
std::vector<std::string> encodeStrips(const Image& image, const auto& encode) {
    std::vector<std::string> strips(computeStripCount(image));
    tbb::parallel_for(uint32_t{0}, static_cast<uint32_t>(strips.size()), [&](uint32_t strip) {
        strips[strip] = encode(strip * kStripRows, std::min((strip + 1) * kStripRows, image.size.y));
    });
    return strips;
}

using Octets = std::vector<uint8_t>;

uLong computeAdler32(const Octets& octets) {
    return adler32_z(1, octets.data(), octets.size());
}

/// Returns byte-aligned deflate blocks, so that more blocks can be appended.
std::string deflateBytes(const Octets& octets, bool isLast) {
    constexpr size_t kFlushBytes = 16;
    z_stream stream{.next_in = octets.data(), .avail_in = static_cast<uInt>(octets.size())};
    // After the Sub filter, matches other than runs are too rare to justify a search.
    if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, -MAX_WBITS, 8, Z_RLE) != Z_OK)
        throw std::bad_alloc();
    const std::unique_ptr<z_stream, int (*)(z_stream*)> owner(&stream, deflateEnd);
    std::string bytes(deflateBound(&stream, octets.size()) + kFlushBytes, '\0');
    stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_out = bytes.size();
    deflate(&stream, isLast ? Z_FINISH : Z_SYNC_FLUSH);
    bytes.resize(stream.total_out);
    return bytes;
}

std::string encodePngChunk(std::string_view type, std::string_view contents) {
    const std::string body = std::string(type).append(contents);
    return encodeBigEndian(contents.size()) + body +
           encodeBigEndian(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

/// Returns the filtered rows: each is the filter type, then each channel's difference from the previous pixel.
Octets filterPngRows(const Image& image, uint32_t firstRow, uint32_t endRow) {
    constexpr uint8_t kSubFilter = 1;
    Octets octets((endRow - firstRow) * (1 + size_t{3} * image.size.x));
    uint8_t* next = octets.data();
    for (uint32_t y = firstRow; y < endRow; ++y) {
        *next++ = kSubFilter;
        glm::ivec4 before(0);
        for (uint32_t x = 0; x < image.size.x; ++x) {
            const glm::ivec4 pixel(glm::clamp(image.at(x, y), 0.0F, 1.0F) * 255.0F + 0.5F);
            for (int channel = 0; channel < 3; ++channel)
                *next++ = static_cast<uint8_t>(pixel[channel]) - static_cast<uint8_t>(before[channel]);
            before = pixel;
        }
    }
    return octets;
}

} // namespace

std::string encodePng(const Image& image) {
    // The strips form one zlib stream, whose checksum is combined from theirs.
    std::vector<std::pair<uLong, z_off_t>> sums(computeStripCount(image));
    const std::vector<std::string> strips = encodeStrips(image, [&](uint32_t firstRow, uint32_t endRow) {
        const Octets rows = filterPngRows(image, firstRow, endRow);
        sums[firstRow / kStripRows] = {computeAdler32(rows), std::ssize(rows)};
        const std::string blocks = deflateBytes(rows, endRow == image.size.y);
        return encodePngChunk("IDAT", std::string(firstRow == 0 ? kZlibHeader : "") + blocks);
    });
    uLong adler = 1;
    for (const auto& [sum, length] : sums)
        adler = adler32_combine(adler, sum, length);

    constexpr std::array<uint8_t, 5> kEightBitRgb{8, 2};
    constexpr uint8_t kPerceptual = 0;
    return concatenate("\x89PNG\r\n\x1A\n" +
                           encodePngChunk("IHDR", encodeBigEndian(image.size.x) + encodeBigEndian(image.size.y) +
                                                      packBytes(kEightBitRgb)) +
                           encodePngChunk("sRGB", packBytes(kPerceptual)),
                       strips, encodePngChunk("IDAT", encodeBigEndian(adler)) + encodePngChunk("IEND", ""));
}

// PFM stores the bottom row first, and a negative scale means little-endian.
std::string encodePfm(const Image& image) {
    std::string bytes = fmt::format("PF\n{} {}\n-1.0\n", image.size.x, image.size.y);
    bytes.reserve(bytes.size() + image.pixels.size() * sizeof(vec3));
    for (uint32_t y = image.size.y; y-- > 0;)
        for (uint32_t x = 0; x < image.size.x; ++x)
            bytes.append(reinterpret_cast<const char*>(&image.at(x, y)), sizeof(vec3));
    return bytes;
}

} // namespace myriad
