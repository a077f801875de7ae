#include "program.h"

#include <myriad/core/image_file.h>

namespace myriad::test {
namespace {

class DiffCommand : public ProgramTest {
protected:
    DiffCommand() {
        Image actual({4, 2}, vec4(1));
        writeImage(directory / "white.exr", actual);
        writeImage(directory / "white.pfm", actual);
        writeImage(directory / "white.png", actual);
        actual.at(3, 0) = vec4(2);
        writeImage(directory / "spot.pfm", actual);
        writeImage(directory / "small.pfm", Image({2, 2}));
    }
};

TEST_F(DiffCommand, TheStatusSaysWhetherTheErrorIsPastTheTolerance) {
    EXPECT_TRUE(succeeds("diff white.exr white.pfm --tolerance 0"));
    EXPECT_TRUE(succeeds("diff spot.pfm white.pfm --tolerance 0.13"));
    EXPECT_EQ(run("diff spot.pfm white.pfm --tolerance 0.12").status, 1);
    const Outcome outcome = run("diff spot.pfm white.pfm");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "different: mean error 12.5", outcome.out);
}

TEST_F(DiffCommand, TheHeatMapShowsWhere) {
    EXPECT_EQ(run("diff spot.pfm white.pfm --heatmap heat.png").status, 1);
    Image expected({4, 2}, vec4(0, 0, 0, 1));
    expected.at(3, 0) = vec4(1);
    EXPECT_EQ(image("heat.png").pixels, expected.pixels);
}

TEST_F(DiffCommand, RefusesWhatCannotBeCompared) {
    EXPECT_TRUE(fails("diff absent.pfm white.pfm --heatmap heat.png", 1, "absent.pfm: cannot read"));
    EXPECT_TRUE(fails("diff small.pfm white.pfm --heatmap heat.png", 1, "small.pfm is 2x2, but white.pfm is 4x2"));
    EXPECT_TRUE(fails("diff white.png white.pfm", 1, "one is tone-mapped and the other linear"));
    EXPECT_TRUE(fails("diff white.pfm", 2, "B is required"));
}

} // namespace
} // namespace myriad::test
