#include <myriad/core/image_compare.h>

#include <gtest/gtest.h>

namespace myriad::test {
namespace {

/// Two blocks of one grey.
Image grey(float value) {
    return Image({32, 16}, vec4(vec3(value), 1));
}

dvec3 computeMetrics(const Image& image, const Image& reference) {
    const ImageDifference difference = compareImages(image, reference);
    return {difference.meanError, difference.energyError, difference.blockError};
}

TEST(ImageCompare, EqualColoursAgreeWhateverTheirAlpha) {
    EXPECT_EQ(computeMetrics(Image({32, 16}, vec4(2, 2, 2, 0)), grey(2)), dvec3(0));
    EXPECT_EQ(computeMetrics(grey(0), grey(0)), dvec3(0));
}

TEST(ImageCompare, MetricsAreRelativeToTheReference) {
    EXPECT_EQ(computeMetrics(grey(3), grey(4)), dvec3(0.25, -0.25, 0.25));
    EXPECT_GT(computeMetrics(grey(1e-6F), grey(0)).x, 1);
}

TEST(ImageCompare, MovedLightKeepsItsEnergy) {
    Image withinABlock = grey(1);
    withinABlock.at(0, 0) = vec4(0);
    Image acrossBlocks = withinABlock;
    withinABlock.at(15, 15) = acrossBlocks.at(16, 0) = vec4(2);
    EXPECT_EQ(computeMetrics(withinABlock, grey(1)), dvec3(2.0 / 512, 0, 0));
    EXPECT_EQ(computeMetrics(acrossBlocks, grey(1)), dvec3(2.0 / 512, 0, 1.0 / 256));
}

TEST(ImageCompare, ADarkBlockIsJudgedByTheMeanBlock) {
    Image reference({17, 1}); // The second block is one pixel.
    reference.at(0, 0) = vec4(8);
    Image image = reference;
    image.at(16, 0) = vec4(1);
    EXPECT_EQ(computeMetrics(image, reference), dvec3(0.125, 0.125, 0.25));
}

TEST(ImageCompare, NonFiniteValuesGiveInfiniteError) {
    const dvec3 infinite(std::numeric_limits<double>::infinity());
    for (const float value : {std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity()}) {
        Image broken = grey(1);
        broken.at(3, 4).g = value;
        EXPECT_EQ(computeMetrics(broken, grey(1)), infinite);
        EXPECT_EQ(computeMetrics(grey(1), broken), infinite);
        EXPECT_EQ(computeMetrics(broken, broken), infinite);
        EXPECT_EQ(heatMap(broken, grey(1)).at(3, 4), vec4(1));
    }
}

TEST(ImageCompare, TheHeatMapRunsFromBlackToWhite) {
    for (const auto& [value, colour] :
         {std::pair{100.0F, vec3(0)}, {101.0F, vec3(1, 0, 0)}, {90.0F, vec3(1, 1, 0)}, {200.0F, vec3(1)}})
        EXPECT_LT(glm::distance(vec3(heatMap(grey(value), grey(100)).at(5, 5)), colour), 1e-6F) << value;
}

TEST(ImageCompare, TheHeatMapIsBlackWhereBlackImagesAgree) {
    EXPECT_EQ(heatMap(grey(0), grey(0)).pixels, grey(0).pixels);
}

} // namespace
} // namespace myriad::test
