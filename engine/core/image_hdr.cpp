#include <myriad/core/image_hdr.h>

#include <myriad/core/error.h>
#include <myriad/core/image_size.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <sstream>

namespace myriad {
namespace {

/// Three mantissas and their shared exponent.
using Rgbe = glm::u8vec4;

/// One half of the resolution line, such as "-Y 512".
struct HdrAxis {
    int component = 0;       ///< 0 for x, 1 for y.
    bool isReversed = false; ///< The file runs right to left, or bottom to top.
    int64_t length = 0;

    uint32_t getCoordinate(uint32_t index) const { return isReversed ? length - 1 - index : index; }
};

struct HdrHeader {
    bool isXyz = false;
    HdrAxis major, minor; ///< A scanline runs along the minor axis.
    uvec2 size{0};
};

class HdrParser {
public:
    HdrParser(std::string_view bytes, std::string_view name) : unread_(bytes), name_(name) {}

    HdrHeader readHeader() {
        if (!unread_.starts_with("#?"))
            throw Error("{}: not a Radiance HDR image", name_);
        HdrHeader header;
        for (std::string_view line = readLine(); !line.empty(); line = readLine()) {
            if (!line.starts_with("FORMAT="))
                continue;
            header.isXyz = line.ends_with("32-bit_rle_xyze");
            if (!header.isXyz && !line.ends_with("32-bit_rle_rgbe"))
                throwBroken("FORMAT must be 32-bit_rle_rgbe or 32-bit_rle_xyze");
        }
        std::istringstream resolution{std::string(readLine().substr(0, 128))};
        header.major = parseAxis(resolution);
        header.minor = parseAxis(resolution);
        if (header.major.component == header.minor.component)
            throwBroken("the resolution line names one axis twice");
        header.size = header.major.component == 0 ? validateImageSize(header.major.length, header.minor.length, name_)
                                                  : validateImageSize(header.minor.length, header.major.length, name_);
        return header;
    }

    void readScanline(std::span<Rgbe> pixels) {
        constexpr size_t kMinEncodedLength = 8;
        if (pixels.size() >= kMinEncodedLength && unread_.size() > 2 && unread_.starts_with("\2\2") &&
            static_cast<uint8_t>(unread_[2]) < 128)
            readPlanarScanline(pixels);
        else
            readInterleavedScanline(pixels);
    }

private:
    [[noreturn]] void throwBroken(std::string_view cause) const {
        throw Error("{}: the image is broken ({})", name_, cause);
    }

    std::string_view readBytes(size_t count) {
        if (count > unread_.size())
            throwBroken("cut short");
        const std::string_view bytes = unread_.substr(0, count);
        unread_.remove_prefix(count);
        return bytes;
    }

    std::string_view readLine() {
        const std::string_view line = readBytes(unread_.find('\n'));
        readBytes(1);
        return line;
    }

    Rgbe readPixel() {
        const std::string_view bytes = readBytes(4);
        return {bytes[0], bytes[1], bytes[2], bytes[3]};
    }

    HdrAxis parseAxis(std::istream& resolution) const {
        std::string direction;
        int64_t length = 0;
        if (!(resolution >> direction >> length) ||
            (direction != "+X" && direction != "-X" && direction != "+Y" && direction != "-Y"))
            throwBroken("the resolution line must have the form -Y HEIGHT +X WIDTH");
        // Radiance's y axis points up.
        return {direction[1] == 'X' ? 0 : 1, direction == "-X" || direction == "+Y", length};
    }

    void validateRunLength(size_t runLength, size_t remainingLength) const {
        if (runLength > remainingLength)
            throwBroken(
                fmt::format("a run of {} pixels exceeds the {} left in its scanline", runLength, remainingLength));
    }

    /// Each component is stored separately, as runs and literal spans.
    void readPlanarScanline(std::span<Rgbe> pixels) {
        const Rgbe marker = readPixel();
        if (const size_t length = size_t{marker[2]} << 8U | marker[3]; length != pixels.size())
            throwBroken(fmt::format("a scanline has {} pixels, expected {}", length, pixels.size()));
        for (int component = 0; component < 4; ++component) {
            for (size_t index = 0; index < pixels.size();) {
                const size_t code = static_cast<uint8_t>(readBytes(1)[0]);
                const bool isRun = code > 128;
                const size_t count = isRun ? code - 128 : code;
                validateRunLength(count, pixels.size() - index);
                const std::string_view values = readBytes(isRun ? 1 : count);
                for (size_t offset = 0; offset < count; ++offset)
                    pixels[index++][component] = values[isRun ? 0 : offset];
            }
        }
    }

    /// Whole pixels. In the format's older run-length encoding, (1, 1, 1, n) repeats the previous pixel n times, and
    /// consecutive markers hold successively higher bytes of the count.
    void readInterleavedScanline(std::span<Rgbe> pixels) {
        constexpr uint32_t kMaxCountShift = 16; // Any nonzero count then exceeds kMaxImageSide.
        uint32_t countShift = 0;
        for (size_t index = 0; index < pixels.size();) {
            const Rgbe pixel = readPixel();
            if (index == 0 || pixel != Rgbe(1, 1, 1, pixel.a)) {
                pixels[index++] = pixel;
                countShift = 0;
                continue;
            }
            const size_t count = size_t{pixel.a} << countShift;
            validateRunLength(count, pixels.size() - index);
            std::ranges::fill(pixels.subspan(index, count), pixels[index - 1]);
            index += count;
            countShift = std::min(countShift + 8, kMaxCountShift);
        }
    }

    std::string_view unread_, name_;
};

vec3 decodeRgbe(Rgbe pixel) {
    constexpr int kExponentBias = 128 + 8;
    return pixel.a == 0 ? vec3(0) : vec3(pixel) * std::ldexp(1.0F, pixel.a - kExponentBias);
}

/// Uses Radiance's standard primaries and equal-energy white point, so an XYZE file matches its RGBE conversion.
glm::dmat3 computeRgbFromXyz() {
    const glm::dmat3 primaries(0.64, 0.33, 0.03, 0.29, 0.60, 0.11, 0.15, 0.06, 0.79);
    const dvec3 scale = glm::inverse(primaries) * dvec3(1);
    return glm::inverse(glm::dmat3(primaries[0] * scale.r, primaries[1] * scale.g, primaries[2] * scale.b));
}

} // namespace

Image decodeHdr(std::string_view bytes, std::string_view name) {
    HdrParser parser(bytes, name);
    const HdrHeader header = parser.readHeader();
    const uint32_t scanlineCount = header.size[header.major.component];
    const uint32_t scanlineLength = header.size[header.minor.component];

    // The image is allocated only once the file has supplied every scanline.
    std::vector<std::vector<Rgbe>> scanlines(scanlineCount);
    for (std::vector<Rgbe>& scanline : scanlines) {
        scanline.resize(scanlineLength);
        parser.readScanline(scanline);
    }

    const glm::dmat3 rgbFromXyz = computeRgbFromXyz();
    Image image(header.size);
    uvec2 position(0);
    for (uint32_t scanlineIndex = 0; scanlineIndex < scanlineCount; ++scanlineIndex) {
        position[header.major.component] = header.major.getCoordinate(scanlineIndex);
        for (uint32_t pixelIndex = 0; pixelIndex < scanlineLength; ++pixelIndex) {
            position[header.minor.component] = header.minor.getCoordinate(pixelIndex);
            vec3 color = decodeRgbe(scanlines[scanlineIndex][pixelIndex]);
            if (header.isXyz) // Out-of-gamut colors have negative components.
                color = glm::clamp(rgbFromXyz * dvec3(color), 0.0, double{std::numeric_limits<float>::max()});
            image.at(position.x, position.y) = vec4(color, 1);
        }
    }
    return image;
}

} // namespace myriad
