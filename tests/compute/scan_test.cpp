#include "support/gpu.h"

#include <myriad/compute/scan.h>
#include <myriad/shaders/compute/scan_types.h>

#include <rapidcheck.h>

#include <algorithm>
#include <numeric>
#include <random>

namespace myriad::test {
namespace {

using Words = std::vector<uint32_t>;

Words randomWords(size_t count, uint32_t seed, uint32_t maxValue) {
    std::mt19937 random(seed);
    std::uniform_int_distribution<uint32_t> distribution(0, maxValue);
    Words words(count);
    std::ranges::generate(words, [&] { return distribution(random); });
    return words;
}

class Scans : public GpuTest {
protected:
    /// Both buffers run on past the values, with words that the scan must neither add nor overwrite.
    testing::AssertionResult matchesStandardLibrary(Words values) {
        constexpr uint32_t kUntouched = 0xDEADBEEF;
        const auto count = static_cast<uint32_t>(values.size());
        Words expected(count + gpu::kScanBlock, kUntouched);
        const rhi::Buffer sums = device.createBuffer("sums", expected);
        std::exclusive_scan(values.begin(), values.end(), expected.begin(), 0U);
        values.resize(expected.size(), kUntouched);

        scan_.run(device.createBuffer("values", values), sums, count);
        const Words actual = device.read<uint32_t>(sums, expected.size());
        const auto [actualSum, expectedSum] = std::ranges::mismatch(actual, expected);
        if (actualSum == actual.end())
            return testing::AssertionSuccess();
        return testing::AssertionFailure() << "sum " << actualSum - actual.begin() << " of " << count << " is "
                                           << *actualSum << ", not " << *expectedSum;
    }

private:
    Scan scan_{device};
};

TEST_P(Scans, AreCorrectAroundEveryBoundary) {
    for (const uint32_t edge : {1U, gpu::kScanValuesPerThread, gpu::kScanThreads, gpu::kScanBlock, 2 * gpu::kScanBlock,
                                gpu::kScanThreads * gpu::kScanBlock})
        for (const uint32_t count : {edge - 1, edge, edge + 1})
            EXPECT_TRUE(matchesStandardLibrary(randomWords(count, count, 1023)));
}

TEST_P(Scans, SumMoreBlocksThanAGroupHasThreads) {
    EXPECT_TRUE(matchesStandardLibrary(randomWords(2 * gpu::kScanThreads * gpu::kScanBlock + 5000, 1, 1023)));
}

TEST_P(Scans, WrapAround) {
    EXPECT_TRUE(matchesStandardLibrary(Words(3 * gpu::kScanBlock + 1, UINT32_MAX)));
}

TEST_P(Scans, AreCorrectForAnyValues) {
    EXPECT_TRUE(rc::check([&] {
        const uint32_t count = *rc::gen::inRange(0U, 6 * gpu::kScanBlock);
        const auto seed = *rc::gen::arbitrary<uint32_t>();
        const uint32_t maxValue = *rc::gen::element(0U, 1U, 1023U, UINT32_MAX);
        if (const testing::AssertionResult result = matchesStandardLibrary(randomWords(count, seed, maxValue)); !result)
            RC_FAIL(result.message());
    }));
}

ON_EVERY_API(Scans);

} // namespace
} // namespace myriad::test
