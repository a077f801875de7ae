#pragma once

#include <myriad/compute/radix_sort.h>
#include <myriad/lighting/light_pool.h>

namespace myriad {

/// Lets a shader sample a punctual light at any world position, without bias, through lighting/sampler/sample.glsl. It
/// serves ray hits outside the clipmap's marked cells, and uses up to 24 bytes per light.
class LightSampler {
public:
    /// Creates a sampler for `lights`. `device` and `lights` must outlive it.
    LightSampler(rhi::Device& device, LightPool& lights);

    /// Records the commands that sort the lights into buckets. Call it again after any light has changed.
    void build();

    /// Returns the resources that sampling reads, including those of the light pool. Requires a previous build().
    rhi::Bindings bindings() const;
    /// Returns the GPU memory that the sampler owns, in bytes.
    size_t memoryBytes() const { return sort_ ? sort_->memoryBytes() + table_.bytes() + info_.bytes() : 0; }

private:
    rhi::Device& device_;
    LightPool& lights_;
    rhi::Pipeline measureLevels_, keyLights_, tabulate_;
    rhi::Buffer info_;
    uint32_t capacity_ = 0;
    std::optional<RadixSort> sort_;
    rhi::Texture table_;
};

} // namespace myriad
