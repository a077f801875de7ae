#pragma once

#include <myriad/core/math.h>

#include <glm/ext/vector_uint4_sized.hpp>

#include <vector>

namespace myriad {

/// RGBA pixels, top row first.
template <class Pixel>
struct BasicImage {
    uvec2 size{0};
    std::vector<Pixel> pixels;

    BasicImage() = default;
    explicit BasicImage(uvec2 extent, Pixel fill = Pixel(0)) : size(extent), pixels(size_t{size.x} * size.y, fill) {}

    Pixel& at(uint32_t x, uint32_t y) { return pixels[size_t{y} * size.x + x]; }
    const Pixel& at(uint32_t x, uint32_t y) const { return pixels[size_t{y} * size.x + x]; }
};

using Image = BasicImage<vec4>;
using ByteImage = BasicImage<glm::u8vec4>;

/// How the colour channels of a ByteImage are encoded. Alpha is always linear.
enum class Encoding { Linear, Srgb };

} // namespace myriad
