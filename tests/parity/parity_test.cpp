#include "parity/cases.h"
#include "support/files.h"
#include "support/gpu.h"

#include <algorithm>

namespace myriad::parity {
namespace {

class Parity : public testing::TestWithParam<size_t> {};

// A failure leaves its images in the working directory. In the default tier, the first API renders the reference for
// all.
TEST_P(Parity, EachApiMatchesTheReferenceAndTheOthers) {
    const Case& each = getAllCases()[GetParam()];
    std::vector<Outcome> outcomes;
    for (const rhi::Api api : rhi::kApis) {
        rhi::Device& device = test::getSharedDevice(api);
        const std::string stem = fmt::format("{}-{}", rhi::nameOf(api), each.name);
        SCOPED_TRACE(stem);
        Outcome outcome = each.run(device);
        if (outcome.renderExpected && !outcomes.empty() && !test::isFullTier())
            outcome.expected = outcomes.front().expected;
        else
            outcome.completeExpected();
        EXPECT_EQ(checkReference(outcome, stem), "");
        for (const Outcome& other : outcomes)
            EXPECT_EQ(checkParity(outcome, other, stem + "-parity"), "");
        EXPECT_EQ(device.takeMessages(), std::vector<std::string>());
        outcomes.push_back(outcome);
    }
    const CaseOutput& actual = outcomes.front().actual;
    EXPECT_TRUE(actual.words.size() > 1000 || std::ranges::count(actual.image.pixels, 1.0F, &vec4::a) > 1000)
        << "the case shows next to nothing";
}

INSTANTIATE_TEST_SUITE_P(, Parity, testing::Range(size_t{0}, getAllCases().size()),
                         [](const auto& test) { return getAllCases()[test.param].name; });

TEST(ParityFailure, LeavesBothImagesAndAHeatMap) {
    const test::TemporaryDirectory directory;
    const Outcome outcome{.actual = {.image = Image(uvec2(4), vec4(1))},
                          .expected = {.image = Image(uvec2(4), vec4(2))},
                          .tolerance = 0.1};
    EXPECT_NE(checkReference(outcome, directory / "case").find("50.00%"), std::string::npos);
    for (const char* name : {"case-found.exr", "case-expected.exr", "case-heat.png"})
        EXPECT_TRUE(std::filesystem::exists(directory / name)) << name;
}

TEST(ParityFailure, NamesTheFirstWordThatDiffers) {
    EXPECT_EQ(checkParity({.actual = {{1, 2, 3}}}, {.actual = {{1, 2, 4}}}, ""), "word 2 of 3 differs");
    EXPECT_EQ(checkParity({.actual = {{1, 2}}}, {.actual = {{1, 2, 4}}}, ""), "word 2 of 3 differs");
}

} // namespace
} // namespace myriad::parity
