#include "check.h"
#include "parity/cases.h"

#include <gtest/gtest.h>

namespace myriad::test {
namespace {

TEST(CheckReport, KeepsTheCasesResultsWhenTimingFails) {
    const size_t count = parity::getAllCases().size();
    const app::DeviceReport report = app::createDeviceReport(
        {.maxTextureSide = 16384}, {"sort: wrong"}, []() -> std::string { throw Error("a timestamp is missing"); });
    EXPECT_EQ(report.row, fmt::format("met | {} of {} | not timed | |", count - 1, count));
    EXPECT_EQ(report.failures, std::vector<std::string>({"sort: wrong", "timing: a timestamp is missing"}));
}

TEST(CheckReport, NamesATextureSizeLimitThatIsTooLow) {
    const app::DeviceReport report = app::createDeviceReport({.maxTextureSide = 4096}, {}, [] { return "1 | 2 | 3"; });
    EXPECT_TRUE(report.row.starts_with("not met | ")) << report.row;
    EXPECT_EQ(report.failures,
              std::vector<std::string>{"its textures have at most 4096 texels a side, and it needs 16384"});
}

} // namespace
} // namespace myriad::test
