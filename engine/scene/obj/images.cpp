#include <myriad/scene/obj/images.h>

#include <myriad/core/error.h>
#include <myriad/core/file.h>
#include <myriad/core/image_file.h>

#include <algorithm>

namespace myriad::obj {
namespace {

using Texel = glm::u8vec4;

ByteImage readOrWhite(const SceneDirectory& directory, const std::filesystem::path& path) {
    return path.empty() ? ByteImage({1, 1}, Texel(255))
                        : decodeImage(readFile(directory.resolveAllowed(path)), path.string());
}

/// The result is as large as the larger of the two.
template <class Mix>
ByteImage mixImages(const ByteImage& first, const ByteImage& second, const Mix& mix) {
    ByteImage mixed(glm::max(first.size, second.size));
    const auto sample = [&](const ByteImage& image, uvec2 texel) {
        const uvec2 nearest = texel * image.size / mixed.size;
        return image.at(nearest.x, nearest.y);
    };
    for (uint32_t y = 0; y < mixed.size.y; ++y)
        for (uint32_t x = 0; x < mixed.size.x; ++x)
            mixed.at(x, y) = mix(sample(first, {x, y}), sample(second, {x, y}));
    return mixed;
}

/// A mask is the alpha of an image that has any, and else its grey.
ByteImage applyMask(const ByteImage& color, const ByteImage& mask) {
    const bool hasAlpha = std::ranges::any_of(mask.pixels, [](Texel texel) { return texel.a < 255; });
    return mixImages(color, mask, [&](Texel rgb, Texel opacity) {
        return Texel(rgb.r, rgb.g, rgb.b, hasAlpha ? opacity.a : opacity.g);
    });
}

/// Programs write both normals and heights under `bump`. Normals point mostly out of the surface, which is blue.
bool holdsNormals(const ByteImage& image) {
    const auto isBlue = [](Texel texel) { return texel.b > texel.r && texel.b > texel.g; };
    return 2 * std::ranges::count_if(image.pixels, isBlue) > std::ssize(image.pixels);
}

} // namespace

uvec2 ImageRecipe::measure(const SceneDirectory& directory) const {
    uvec2 size(1);
    for (const std::filesystem::path& path : {first, second})
        if (!path.empty())
            size = glm::max(size, measureImage(readFile(directory.resolveAllowed(path)), path.string()));
    return size;
}

ByteImage ImageRecipe::make(const SceneDirectory& directory) const {
    ByteImage image = readOrWhite(directory, first);
    if (kind == Kind::Bump && !holdsNormals(image))
        throw Error("{}: it holds heights, and only normal maps are supported", first.string());
    if (kind == Kind::ColorAndOpacity)
        return applyMask(image, second == first ? image : readOrWhite(directory, second));
    if (kind == Kind::RoughnessAndMetallic) {
        return mixImages(image, readOrWhite(directory, second),
                         [](Texel roughness, Texel metallic) { return Texel(255, roughness.g, metallic.b, 255); });
    }
    return image;
}

} // namespace myriad::obj
