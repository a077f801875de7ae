#include <myriad/render/environment_map.h>

#include "spirv.h"

#include <myriad/lighting/scaled_panorama.h>
#include <myriad/shaders/render/types.h>

#include <tbb/parallel_for.h>

#include <algorithm>
#include <bit>

namespace myriad {
namespace {

constexpr uvec2 kMaxPrefilteredSize(256, 128);

/// Returns the mean of `image` around `uv`, weighted by solid angle and a tent filter, which preserves a sun's energy
/// and position. The filter covers more texels towards the poles, where the prefilter would undersample the narrow
/// texels.
vec4 sampleTentFilter(const Image& image, const vec2& uv) {
    const auto computeSinTheta = [](float v) { return std::sin(v * std::numbers::pi_v<float>); };
    const vec2 size = image.size;
    const vec2 centre = uv * size - 0.5F;
    const vec2 radius(std::min(2 / computeSinTheta(uv.y), size.x), 2);
    const ivec2 first = glm::ceil(centre - radius);
    const ivec2 last = glm::floor(centre + radius);
    vec4 sum(0);
    for (int y = std::max(first.y, 0); y <= std::min(last.y, static_cast<int>(image.size.y) - 1); ++y) {
        const float sinTheta = computeSinTheta((static_cast<float>(y) + 0.5F) / size.y);
        for (int x = first.x; x <= last.x; ++x) {
            const vec2 tent = radius - glm::abs(vec2(x, y) - centre);
            sum += vec4(vec3(image.at((x + image.size.x) % image.size.x, y)), 1) * (tent.x * tent.y * sinTheta);
        }
    }
    return sum / sum.a;
}

Image downsamplePanorama(const Image& image) {
    Image half(glm::max(image.size / 2U, 1U));
    tbb::parallel_for(0U, half.size.y, [&](uint32_t y) {
        for (uint32_t x = 0; x < half.size.x; ++x)
            half.at(x, y) = sampleTentFilter(image, (vec2(x, y) + 0.5F) / vec2(half.size));
    });
    return half;
}

} // namespace

EnvironmentMap::EnvironmentMap(rhi::Device& device, const Image& panorama)
    : sampler_(device.createSampler({.wrapU = rhi::Wrap::Repeat})),
      panorama_(device.createTexture(
          {.name = "panorama",
           .format = rhi::Format::Rgba16Float,
           .size = panorama.size,
           .levels = static_cast<uint32_t>(std::bit_width(std::max(panorama.size.x, panorama.size.y)))})),
      prefiltered_(device.createTexture({.name = "prefiltered panoramas",
                                         .format = rhi::Format::Rgba16Float,
                                         .size = glm::min(panorama.size, kMaxPrefilteredSize),
                                         .depth = gpu::kPrefilterLevelCount,
                                         .source = rhi::Source::Compute})) {
    auto [mip, scale] = ScaledPanorama(panorama);
    scale_ = scale;
    for (uint32_t level = 0; level < panorama_.desc().levels; ++level, mip = downsamplePanorama(mip))
        device.commands().write(panorama_, packHalfFloats(mip), level);

    const rhi::Pipeline prefilter = device.createPipeline({.compute = &spirv::prefilter_panorama_comp});
    const uvec2 size = prefiltered_.desc().size;
    for (uint32_t layer = 0; layer < gpu::kPrefilterLevelCount; ++layer)
        device.commands().dispatch(prefilter, {{"panorama", panorama_, sampler_}, {"prefiltered", prefiltered_}},
                                   uvec3(size, 1), uvec3(size, layer));
}

} // namespace myriad
