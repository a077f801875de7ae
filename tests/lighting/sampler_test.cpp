#include "parity/cases.h"
#include "support/rendering.h"

namespace myriad::test {
namespace {

class Sampler : public GpuTest {
protected:
    /// Returns the mean ratio of sampled to expected light over `points`. Ratios keep a light close to one point from
    /// dominating the mean.
    double measureMeanRatio(const std::vector<Light>& lights, const Bounds& points) {
        const parity::Outcome outcome = parity::runSamplerCase(device, lights, points);
        double ratioSum = 0;
        int litCount = 0;
        for (size_t i = 0; i < outcome.actual.image.pixels.size(); ++i) {
            const double expected = outcome.expected.image.pixels[i].g;
            const double actual = outcome.actual.image.pixels[i].g;
            if (expected > 1e-3) {
                ratioSum += actual / expected;
                ++litCount;
            } else {
                EXPECT_LT(actual, 0.01);
            }
        }
        return litCount == 0 ? 0 : ratioSum / litCount;
    }

    static constexpr Bounds kBox{dvec3(-4), dvec3(4)};
};

TEST_P(Sampler, HasNoBiasForFewLightsOrForManyOfEveryRange) {
    EXPECT_NEAR(measureMeanRatio(parity::createRandomLights(20, kBox, {2, 9}), kBox), 1, 0.01);
    EXPECT_NEAR(measureMeanRatio(parity::createRandomLights(33, kBox, {2, 9}), kBox), 1, 0.01);
    EXPECT_NEAR(measureMeanRatio(parity::createRandomLights(5000, kBox, {0.1, 3}), kBox), 1, 0.01);
}

TEST_P(Sampler, HasNoBiasWhereEveryLightReachesEveryPoint) {
    const Bounds above{{-4, 6, -4}, {4, 9, 4}};
    EXPECT_NEAR(measureMeanRatio(parity::createRandomLights(3000, above, {1e7, 1e9}), kBox), 1, 0.01);
}

TEST_P(Sampler, HasNoBiasFarFromTheOrigin) {
    const Bounds far{kBox.min + 1e5, kBox.max + 1e5};
    EXPECT_NEAR(measureMeanRatio(parity::createRandomLights(500, far, {1, 2}), far), 1, 0.01);
}

TEST_P(Sampler, ReturnsZeroWithoutLights) {
    EXPECT_EQ(measureMeanRatio({}, kBox), 0);
}

ON_EVERY_API(Sampler);

} // namespace
} // namespace myriad::test
