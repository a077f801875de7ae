#include <myriad/trace/aperture.h>

#include <myriad/lighting/scaled_panorama.h>
#include <myriad/trace/alias_table.h>

namespace myriad {

Aperture::Aperture(rhi::Device& device, const Image& image) : size_(image.size) {
    const std::vector<vec4> texels = ScaledPanorama(image).image.pixels; // Finite and non-negative.
    dvec3 sum(0);
    for (const vec4& texel : texels)
        sum += dvec3(texel);
    if (sum == dvec3(0))
        throw Error("the aperture image is black, so it transmits no light");

    // A texel's probability is its normalized value, averaged over the nonzero channels. Its tint is value over
    // probability.
    const double channelCount = glm::dot(glm::sign(sum), dvec3(1));
    std::vector<WeightedItem> items;
    for (const vec4& texel : texels) {
        const dvec3 normalized = dvec3(texel) / glm::max(sum, 1e-300);
        const double probability = (normalized.r + normalized.g + normalized.b) / channelCount;
        const vec3 tint = probability > 0 ? normalized / probability : dvec3(0);
        items.push_back({probability, {glm::packHalf2x16(vec2(tint)), glm::floatBitsToUint(tint.b)}});
    }
    texels_ = createAliasTable(device, "aperture texels", items);
}

} // namespace myriad
