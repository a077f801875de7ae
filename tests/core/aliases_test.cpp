#include <myriad/core/aliases.h>

#include <gtest/gtest.h>

#include <numeric>
#include <random>

namespace myriad::test {
namespace {

/// Returns each item's probability, multiplied by the item count.
std::vector<double> computeProbabilities(std::span<const Alias> aliases) {
    std::vector<double> shares(aliases.size());
    for (size_t i = 0; i < aliases.size(); ++i) {
        const double kept = std::min(aliases[i].keepProbability, 1.0);
        shares[i] += kept;
        shares.at(aliases[i].other) += 1 - kept;
    }
    return shares;
}

TEST(Aliases, SampleEachItemByItsWeight) {
    std::mt19937 random(1);
    std::lognormal_distribution<double> anyWeight(0, 5);
    for (size_t count = 1; count < 200; ++count) {
        std::vector<double> weights(count);
        for (size_t i = 0; i < count; ++i)
            weights[i] = i % 7 == 3 ? 0 : anyWeight(random);
        const double mean = std::reduce(weights.begin(), weights.end()) / static_cast<double>(count);
        const std::vector<double> shares = computeProbabilities(makeAliases(weights));
        for (size_t i = 0; i < count; ++i)
            ASSERT_NEAR(shares[i], weights[i] / mean, 1e-9) << i << " of " << count;
    }
}

TEST(Aliases, SampleUniformlyIfAllWeightsAreZero) {
    EXPECT_EQ(computeProbabilities(makeAliases(std::vector(3, 0.0))), std::vector(3, 1.0));
    EXPECT_TRUE(makeAliases({}).empty());
}

} // namespace
} // namespace myriad::test
