#include "fixture.h"

#include <chrono>

namespace myriad::rhi {
namespace {

class Scopes : public RhiTest {
protected:
    using Names = std::vector<std::string>;

    ~Scopes() override { device.timeScopes(0); }

    void recordNestedScopes() {
        const auto frame = commands.scope("frame");
        for (const char* name : {"first", "second"}) {
            const auto pass = commands.scope(name);
            const auto step = commands.scope("step");
            commands.fill(buffer, 1);
            device.submit();
        }
    }

    /// Each name with its depth.
    Names takeNames() {
        device.finish();
        Names names;
        for (const Timing& timing : device.takeTimings())
            names.push_back(fmt::format("{} {}", timing.name, timing.depth));
        return names;
    }

    Buffer buffer = filledBuffer(1 << 16);
};

TEST_P(Scopes, AreTimedToTheDepthThatIsAskedFor) {
    recordNestedScopes();
    EXPECT_EQ(takeNames(), Names());
    device.timeScopes(2);
    recordNestedScopes();
    EXPECT_EQ(takeNames(), (Names{"first 1", "second 1", "frame 0"}));
    device.timeScopes(3);
    recordNestedScopes();
    EXPECT_EQ(takeNames(), (Names{"step 2", "first 1", "step 2", "second 1", "frame 0"}));
    EXPECT_EQ(takeNames(), Names());
}

TEST_P(Scopes, TimesNestWithinTheWallClock) {
    device.timeScopes(2);
    const auto start = std::chrono::steady_clock::now();
    recordNestedScopes();
    device.finish();
    const std::chrono::duration<double, std::milli> wall = std::chrono::steady_clock::now() - start;
    const std::vector<Timing> timings = device.takeTimings();
    ASSERT_EQ(timings.size(), 3);
    EXPECT_GT(timings[0].milliseconds, 0);
    EXPECT_GT(timings[1].milliseconds, 0);
    EXPECT_LE(timings[0].milliseconds + timings[1].milliseconds, timings[2].milliseconds);
    EXPECT_LE(timings[2].milliseconds, wall.count());
}

TEST_P(Scopes, MayOutnumberTheTimestamps) {
    device.timeScopes(1);
    for (int i = 0; i < 600; ++i)
        const auto scope = commands.scope("empty");
    EXPECT_EQ(takeNames(), Names(600, "empty 0"));
}

ON_EVERY_API(Scopes);

} // namespace
} // namespace myriad::rhi
