#include <myriad/render/film.h>

#include "spirv.h"

namespace myriad {

rhi::Texture createFloatImage(rhi::Device& device, const char* name, uvec2 size) {
    return device.createTexture(
        {.name = name, .format = rhi::Format::Rgba32Float, .size = size, .source = rhi::Source::Compute});
}

Film::Film(rhi::Device& device, uvec2 size)
    : device_(device), develop_(device.createPipeline({.compute = &spirv::film_comp})),
      display_(device.createTexture({.name = "display", .size = size, .source = rhi::Source::Compute})) {}

const rhi::Texture& Film::resolve(const rhi::Texture& samples, uint32_t count) {
    if (!resolve_) {
        resolve_ = device_.createPipeline({.compute = &spirv::resolve_comp});
        resolved_ = createFloatImage(device_, "resolved samples", samples.desc().size);
    }
    device_.commands().dispatch(resolve_, {{"samples", samples}, {"resolved", resolved_}},
                                uvec3(samples.desc().size, 1), count);
    return resolved_;
}

const rhi::Texture& Film::accumulate(const rhi::Texture& colorTarget, uint32_t batch) {
    const uvec2 size = colorTarget.desc().size;
    if (!accumulate_) {
        accumulate_ = device_.createPipeline({.compute = &spirv::accumulate_comp});
        sums_ = {createFloatImage(device_, "sum of batches", size), createFloatImage(device_, "sum of batches", size)};
    }
    const rhi::Texture& sum = sums_[batch % 2];
    device_.commands().dispatch(accumulate_,
                                {{"colorTarget", colorTarget}, {"previousSum", sums_[1 - batch % 2]}, {"sum", sum}},
                                uvec3(size, 1), batch);
    return sum;
}

void Film::develop(const rhi::Texture& colorTarget, Show show, ToneMap toneMap, float maxDepth, float vignette) {
    const gpu::FilmInfo info{static_cast<uint32_t>(show), static_cast<uint32_t>(toneMap), maxDepth, vignette};
    device_.commands().dispatch(develop_, {{"colorTarget", colorTarget}, {"display", display_}},
                                uvec3(colorTarget.desc().size, 1), info);
}

} // namespace myriad
