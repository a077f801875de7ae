#pragma once

#include <myriad/core/image.h>

#include <array>

namespace myriad {

/// Converts between 8-bit color channels and linear values with lookup tables, since pow() would dominate the cost. The
/// encoding table has a 14-bit index, which resolves the darkest sRGB values.
class ByteCodec {
public:
    static const ByteCodec& of(Encoding encoding);

    vec3 decode(const glm::u8vec3& bytes) const {
        return {floatFromByte_[bytes.r], floatFromByte_[bytes.g], floatFromByte_[bytes.b]};
    }
    /// Clamps `linear` to [0, 1], and encodes NaN as 0.
    glm::u8vec3 encode(const vec3& linear) const {
        const uvec3 at = glm::min(glm::max(vec3(0), linear), 1.0F) * float{kOne} + 0.5F;
        return {byteFromLinear_[at.r], byteFromLinear_[at.g], byteFromLinear_[at.b]};
    }
    uint8_t average(uint8_t a, uint8_t b, uint8_t c, uint8_t d) const {
        const auto& linear = linearFromByte_;
        return byteFromLinear_[(linear[a] + linear[b] + linear[c] + linear[d] + 2) / 4];
    }

private:
    static constexpr uint32_t kOne = (1U << 14U) - 1;

    explicit ByteCodec(Encoding encoding);

    std::array<float, 256> floatFromByte_{};
    std::array<std::uint16_t, 256> linearFromByte_{};
    std::array<uint8_t, kOne + 1> byteFromLinear_{};
};

} // namespace myriad
