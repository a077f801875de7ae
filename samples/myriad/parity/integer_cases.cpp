// Cases of integer work.
#include "parity/cases.h"
#include "parity/inputs.h"
#include "spirv.h"

#include <myriad/compute/radix_sort.h>

#include <algorithm>
#include <numeric>

namespace myriad::parity {
namespace {

constexpr uint32_t kChainGroup = 64;
constexpr uint32_t kChainWords = 1U << 18U;
constexpr uint32_t kPassCount = 24;
constexpr uvec4 kInitialArguments(kChainWords / kChainGroup, 1, 1, 7);

std::vector<uint32_t> createRandomWords(size_t count) {
    std::vector<uint32_t> words(count);
    std::ranges::generate(words, [rng = Rng(1)]() mutable { return rng.word(); });
    return words;
}

std::vector<uint32_t> runChain(std::vector<uint32_t> source) {
    std::vector<uint32_t> target = source;
    uvec4 arguments = kInitialArguments;
    uint32_t texel = 0;
    for (uint32_t pass = 0; pass < kPassCount; ++pass) {
        const uint32_t threads = arguments.x * kChainGroup;
        for (uint32_t index = 0; index < threads; ++index)
            target[index] = source[index] * 1664525U + source[kChainWords - 1 - index] + arguments.w + texel;
        arguments = {kInitialArguments.x - (target[threads - 1] >> 26U), 1, 1, target[threads - 1]};
        texel = arguments.w >> 3U;
        std::swap(source, target);
    }
    return source;
}

} // namespace

Outcome runScanCase(rhi::Device& device) {
    constexpr uint32_t kCount = 1'000'003;
    std::vector<uint32_t> words = createRandomWords(kCount);
    const rhi::Buffer values = device.createBuffer("values", words);
    const rhi::Buffer sums = device.createBuffer({"sums", values.bytes()});
    Scan(device).run(values, sums, kCount);
    std::exclusive_scan(words.begin(), words.end(), words.begin(), 0U);
    return {.actual = {device.read<uint32_t>(sums, kCount)}, .expected = {words}};
}

Outcome runSortCase(rhi::Device& device) {
    constexpr uint32_t kCount = 30'011;
    constexpr uint32_t kBits = 13;
    const std::vector<uint32_t> keys = createRandomWords(kCount);
    std::vector<uint32_t> order(kCount);
    std::iota(order.begin(), order.end(), 0);
    RadixSort sort(device, kCount);
    device.commands().write(sort.keys(), keys);
    device.commands().write(sort.values(), order);
    sort.run(kCount, kBits);
    std::ranges::stable_sort(order, {}, [&](uint32_t i) { return keys[i] % (1U << kBits); });
    return {.actual = {device.read<uint32_t>(sort.values(), kCount)}, .expected = {order}};
}

Outcome runChainCase(rhi::Device& device) {
    struct PassResources {
        rhi::Buffer words, arguments;
        rhi::Texture texel;
    };
    const std::vector<uint32_t> start = createRandomWords(kChainWords);
    std::array<PassResources, 2> passes;
    for (PassResources& pass : passes)
        pass = {device.createBuffer("words", start), device.createBuffer("launch", kInitialArguments),
                device.createTexture({.format = rhi::Format::R32Uint, .source = rhi::Source::Compute})};
    const rhi::Texture zero = device.createTexture({.format = rhi::Format::R32Uint});
    device.commands().write(zero, 0U);

    const rhi::Pipeline kernel = device.createPipeline({.compute = &spirv::chain_comp});
    for (uint32_t i = 0; i < kPassCount; ++i) {
        const PassResources& from = passes[i % 2];
        const PassResources& to = passes[1 - i % 2];
        device.commands().dispatchIndirect(kernel,
                                           {{"Previous", from.arguments},
                                            {"Source", from.words},
                                            {"previousTexel", i == 0 ? zero : from.texel},
                                            {"Next", to.arguments},
                                            {"Target", to.words},
                                            {"nextTexel", to.texel}},
                                           from.arguments, 0);
    }
    return {.actual = {device.read<uint32_t>(passes[kPassCount % 2].words, kChainWords)},
            .expected = {runChain(start)}};
}

} // namespace myriad::parity
