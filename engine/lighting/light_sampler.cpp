#include <myriad/lighting/light_sampler.h>

#include "spirv.h"

#include <myriad/shaders/lighting/sampler/types.h>

#include <bit>

namespace myriad {

LightSampler::LightSampler(rhi::Device& device, LightPool& lights)
    : device_(device), lights_(lights), measureLevels_(device.createPipeline({.compute = &spirv::measure_levels_comp})),
      keyLights_(device.createPipeline({.compute = &spirv::write_sort_keys_comp})),
      tabulate_(device.createPipeline({.compute = &spirv::tabulate_lights_comp})),
      info_(device.createBuffer({.name = "light sampler", .size = sizeof(gpu::SamplerInfo)})) {}

void LightSampler::build() {
    constexpr uint32_t kMinCapacity = 256;
    const uint32_t activeLimit = lights_.activeLimit();
    if (!sort_ || activeLimit > capacity_) {
        capacity_ = std::bit_ceil(std::max(activeLimit, kMinCapacity));
        sort_.emplace(device_, capacity_);
        table_ = device_.createTexture(
            {.name = "sampler table",
             .format = rhi::Format::R32Uint,
             .size = {gpu::kSamplerTableWidth, divideRoundingUp(2 * capacity_ + 1, gpu::kSamplerTableWidth)},
             .source = rhi::Source::Compute});
    }

    const uint32_t buckets = capacity_;
    rhi::Commands& commands = device_.commands();
    const auto getSortBindings = [&] { return rhi::Bindings{{"Keys", sort_->keys()}, {"Values", sort_->values()}}; };
    lights_.flush();
    commands.write(info_, gpu::SamplerInfo{.buckets = buckets, .activeLimit = activeLimit});
    commands.dispatch(measureLevels_, lights_.bindings() + rhi::Bindings{{"Measured", info_}}, activeLimit);
    commands.dispatch(keyLights_, bindings() + getSortBindings(), activeLimit);
    sort_->run(activeLimit, std::bit_width(buckets));
    commands.dispatch(tabulate_, getSortBindings() + rhi::Bindings{{"LightSampler", info_}, {"outputTable", table_}},
                      buckets + 1 + activeLimit);
}

rhi::Bindings LightSampler::bindings() const {
    MYRIAD_ASSERT(table_, "LightSampler::build must be called before bindings");
    return lights_.bindings() + rhi::Bindings{{"LightSampler", info_}, {"samplerTable", table_}};
}

} // namespace myriad
