#include "fixture.h"

namespace myriad::rhi {
namespace {

/// The checks stand above the backends, so one API serves.
class MisuseDeathTest : public RhiTest {
protected:
    // A plain fork would leave the driver's threads behind.
    MisuseDeathTest() { GTEST_FLAG_SET(death_test_style, "threadsafe"); }

    Buffer pair = device.createBuffer("pair", ramp(2));
};

TEST_P(MisuseDeathTest, TransfersStayInsideTheBuffer) {
    EXPECT_DEATH(commands.write(pair, ramp(2), 4), "pair: writing past its end");
    EXPECT_DEATH(device.read<uint32_t>(pair, 3), "pair: reading past its end");
}

TEST_P(MisuseDeathTest, AShaderGetsAllThatItNames) {
    EXPECT_DEATH(commands.dispatch(adder, {{"Source", pair}}, 1, 0U), "add.comp: nothing is bound to Result");
    EXPECT_DEATH(commands.dispatch(adder, {{"Source", pair}, {"Result", pair}}, 1), "add.comp: push 4 bytes");
    EXPECT_DEATH(device.createPipeline({.compute = &spirv::add_comp, .constants = {{"kTypo", 1}}}),
                 "add.comp has no constant named kTypo");
}

TEST_P(MisuseDeathTest, APassHoldsDrawsAndNothingElse) {
    EXPECT_DEATH(commands.draw(painter, {}, {.streams = {&pair}}, kRed), "a draw needs a pass");
    const Texture colorTarget = target({1, 1});
    commands.beginPass({.colors = {&colorTarget}});
    EXPECT_DEATH(commands.fill(pair, 0), "only draws may come between beginPass and endPass");
    commands.endPass();
}

TEST_P(MisuseDeathTest, ResourcesStayWithTheirDevice) {
    EXPECT_DEATH(Device({.api = GetParam()}).commands().fill(pair, 0), "is of another Device");
    Buffer survivor;
    EXPECT_DEATH(survivor = Device({.api = GetParam()}).createBuffer({.name = "survivor", .size = 4}),
                 "1 resources outlive their Device");
}

INSTANTIATE_TEST_SUITE_P(, MisuseDeathTest, testing::Values(Api::Gl));

} // namespace
} // namespace myriad::rhi
