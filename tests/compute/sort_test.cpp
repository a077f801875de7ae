#include "support/gpu.h"

#include <myriad/compute/radix_sort.h>
#include <myriad/shaders/compute/sort_types.h>

#include <algorithm>
#include <numeric>
#include <random>

namespace myriad::test {
namespace {

class Sorts : public GpuTest {
protected:
    bool matchesStandardLibrary(uint32_t count, uint32_t bits, uint32_t keyMask, uint32_t excessCount = 0) {
        std::vector<uint32_t> keys(count);
        std::ranges::generate(keys, [&] { return random_() & keyMask; });
        std::vector<uint32_t> order(count);
        std::iota(order.begin(), order.end(), 0);
        commands.write(sort_.keys(), keys);
        commands.write(sort_.values(), order);
        if (excessCount > 0)
            sort_.run(count + excessCount, bits, device.createBuffer("limit", count));
        else
            sort_.run(count, bits);

        std::ranges::stable_sort(order, {}, [&](uint32_t i) { return keys[i] % (uint64_t{1} << bits); });
        std::vector<uint32_t> sorted(count);
        std::ranges::transform(order, sorted.begin(), [&](uint32_t i) { return keys[i]; });
        return device.read<uint32_t>(sort_.values(), count) == order &&
               device.read<uint32_t>(sort_.keys(), count) == sorted;
    }

private:
    std::mt19937 random_;
    RadixSort sort_{device, 10 * gpu::kSortBlock};
};

TEST_P(Sorts, AreCorrectAroundEveryBoundary) {
    for (const uint32_t edge : {1U, 32U, gpu::kSortDigits, gpu::kSortBlock, 9 * gpu::kSortBlock})
        for (const uint32_t count : {edge - 1, edge, edge + 1})
            EXPECT_TRUE(matchesStandardLibrary(count, 32, ~0U)) << count;
}

TEST_P(Sorts, KeepTheOrderOfKeysThatAreEqualInTheirLowBits) {
    for (const uint32_t bits : {0, 1, 8, 9, 23})
        for (const uint32_t keyMask : {0U, 0x80000101U, ~0U})
            EXPECT_TRUE(matchesStandardLibrary(5000, bits, keyMask)) << bits << " bits of " << keyMask;
}

TEST_P(Sorts, TakeTheirCountFromTheGpu) {
    for (const uint32_t count : {1U, gpu::kSortBlock, 2 * gpu::kSortBlock + 5})
        EXPECT_TRUE(matchesStandardLibrary(count, 24, ~0U, 3 * gpu::kSortBlock)) << count;
}

ON_EVERY_API(Sorts);

} // namespace
} // namespace myriad::test
