#include "wall.h"

#include <myriad/core/image_compare.h>
#include <myriad/core/image_file.h>

#include <fmt/format.h>

namespace myriad::test {
namespace {

class PathCommand : public WallTest {
protected:
    static inline const std::string kTrace = "render" + kWall + "--renderer path --lights 50 --validate ";
};

TEST_F(PathCommand, RangesOfSamplesAverageToTheWhole) {
    ASSERT_TRUE(succeeds(kTrace + "--spp 8 --stats s.json -o whole.pfm"));
    ASSERT_TRUE(succeeds(kTrace + "--spp 4 -o first.pfm"));
    ASSERT_TRUE(succeeds(kTrace + "--spp 4 --first-sample 4 -o second.pfm"));
    Image mean = image("first.pfm");
    const Image second = image("second.pfm");
    EXPECT_GT(compareImages(mean, second).meanError, 0.01);
    for (size_t i = 0; i < mean.pixels.size(); ++i)
        mean.pixels[i] = (mean.pixels[i] + second.pixels[i]) / 2.0F;
    EXPECT_LT(compareImages(mean, image("whole.pfm")).meanError, 1e-5);
}

TEST_F(PathCommand, AnInterruptWritesWhatHasConverged) {
    ASSERT_TRUE(succeeds(kTrace + "--spp 256 -o expected.pfm"));
    // The device is named once the interrupt is caught.
    const Outcome outcome = runProgram(
        "sh",
        fmt::format(
            R"(-c '(until grep -q " on " log; do sleep 0.1; done; sleep 2; kill -INT $$) 2>/dev/null & exec "$0" "$@" >log' "{}" {} --spp 1M -o actual.pfm)",
            kProgram, kTrace),
        "");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_NEAR(compareImages(image("actual.pfm"), image("expected.pfm")).energyError, 0, 0.03);
}

TEST_F(PathCommand, NamesWhatItCannotDo) {
    writeImage(directory / "shut.png", Image({4, 4}, vec4(0, 0, 0, 1)));
    EXPECT_TRUE(fails(kTrace + "--lens-radius 0.1 --aperture shut.png -o a.png", 1, "shut.png"));
    EXPECT_TRUE(fails(kTrace + "--aperture 2 -o a.png", 2, "--aperture"));
    EXPECT_TRUE(fails(kTrace + "--show clusters -o a.png", 2, "--show clusters"));
    EXPECT_TRUE(fails("render" + kWall + "--lens-radius 0.1 -o a.png", 2, "only path"));
}

} // namespace
} // namespace myriad::test
