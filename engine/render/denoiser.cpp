#include <myriad/render/denoiser.h>

#include "spirv.h"

#include <myriad/render/film.h>

namespace myriad {

Denoiser::Denoiser(rhi::Device& device, uvec2 size)
    : commands_(device.commands()), estimate_(device.createPipeline({.compute = &spirv::estimate_variance_comp})),
      smooth_(device.createPipeline({.compute = &spirv::atrous_filter_comp})) {
    for (rhi::Texture& result : results_)
        result = createFloatImage(device, "denoised", size);
}

const rhi::Texture& Denoiser::run(const rhi::Texture& light, const rhi::Texture& guides) {
    const uvec3 size(light.desc().size, 1);
    commands_.dispatch(estimate_, {{"noisy", light}, {"guides", guides}, {"result", results_[0]}}, size);
    for (const int stride : {1, 2, 4, 8, 16}) {
        commands_.dispatch(smooth_, {{"noisy", results_[0]}, {"guides", guides}, {"result", results_[1]}}, size,
                           stride);
        std::swap(results_[0], results_[1]);
    }
    return results_[0];
}

} // namespace myriad
