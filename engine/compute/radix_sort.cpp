#include <myriad/compute/radix_sort.h>

#include "spirv.h"

#include <myriad/shaders/compute/sort_types.h>

namespace myriad {
namespace {

rhi::Buffer createWords(rhi::Device& device, const char* name, uint32_t count) {
    return device.createBuffer({.name = name, .size = std::max(count, 1U) * sizeof(uint32_t)});
}

/// Returns the number of histogram counters, which is also the thread count: one per digit per block.
uint32_t computeCounterCount(uint32_t keys) {
    return divideRoundingUp(keys, gpu::kSortBlock) * gpu::kSortDigits;
}

} // namespace

RadixSort::RadixSort(rhi::Device& device, uint32_t capacity)
    : commands_(device.commands()), scan_(device), count_(device.createPipeline({.compute = &spirv::sort_count_comp})),
      scatter_(device.createPipeline({.compute = &spirv::sort_scatter_comp})),
      counts_(createWords(device, "digit counts", computeCounterCount(capacity))),
      starts_(createWords(device, "digit starts", computeCounterCount(capacity))),
      noLimit_(device.createBuffer("no limit", ~0U)) {
    for (Pairs* pairs : {&current_, &pingPong_})
        *pairs = {createWords(device, "sort keys", capacity), createWords(device, "sort values", capacity)};
}

void RadixSort::run(uint32_t count, uint32_t bits, const rhi::Buffer& limit) {
    MYRIAD_ASSERT(count * sizeof(uint32_t) <= keys().bytes() && bits <= 32, "the sort was made for fewer keys");
    for (uint32_t shift = 0; shift < bits && count > 1; shift += gpu::kSortDigitBits) {
        const gpu::SortPass pass{count, shift, (1U << std::min(bits - shift, gpu::kSortDigitBits)) - 1};
        const rhi::Bindings bindings{{"Keys", current_.keys},
                                     {"Values", current_.values},
                                     {"SortedKeys", pingPong_.keys},
                                     {"SortedValues", pingPong_.values},
                                     {"Counts", counts_},
                                     {"Starts", starts_},
                                     {"Limit", limit}};
        commands_.dispatch(count_, bindings, computeCounterCount(count), pass);
        scan_.run(counts_, starts_, computeCounterCount(count));
        commands_.dispatch(scatter_, bindings, computeCounterCount(count), pass);
        std::swap(current_, pingPong_);
    }
}

} // namespace myriad
