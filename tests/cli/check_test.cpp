#include "wall.h"

namespace myriad::test {
namespace {

using CheckCommand = WallTest;

TEST_F(CheckCommand, PrintsARowForEachApiAndPassesWhereOneIsMissing) {
    const Outcome outcome = run("check", kWithoutEgl);
    EXPECT_EQ(outcome.status, 0) << outcome.out;
    for (const char* text : {"| vulkan 0 | ", " | met | ", "| gl 0 | none | unusable |",
                             "- gles 0: EGL finds no driver", "1 passed, 0 failed."})
        EXPECT_NE(outcome.out.find(text), std::string::npos) << text << " is not in\n" << outcome.out;
}

TEST_F(CheckCommand, FailsWhereNothingWorks) {
    EXPECT_EQ(run("check", kWithoutEgl + kWithoutVulkan).status, 1);
}

} // namespace
} // namespace myriad::test
