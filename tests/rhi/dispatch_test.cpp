#include "fixture.h"

#include <myriad/rhi/gl/push_ring.h>

#include <algorithm>

namespace myriad::rhi {
namespace {

class Dispatches : public RhiTest {
protected:
    /// The extent of the invocations on each axis, and their count.
    Words takeCounts() {
        Words words = readWords(counts);
        commands.fill(counts, 0);
        return words;
    }

    Pipeline counter = device.createPipeline({.compute = &spirv::count_comp}); ///< Its groups are 4 x 2 x 3.
    Buffer counts = filledBuffer(4);
};

TEST_P(Dispatches, CoverTheThreadsWithWholeGroups) {
    commands.dispatch(counter, {{"Counts", counts}}, {9, 4, 4});
    EXPECT_EQ(takeCounts(), (Words{12, 4, 6, 288}));
    commands.dispatch(counter, {{"Counts", counts}}, 0);
    EXPECT_EQ(takeCounts(), Words(4, 0));
}

TEST_P(Dispatches, IndirectOnesTakeGroupsFromAnOffset) {
    const Buffer groups = device.createBuffer("groups", Words{0, 3, 1, 2});
    commands.dispatchIndirect(counter, {{"Counts", counts}}, groups, 4);
    EXPECT_EQ(takeCounts(), (Words{12, 2, 6, 144}));
    commands.dispatchIndirect(counter, {{"Counts", counts}}, groups, 0);
    EXPECT_EQ(takeCounts(), Words(4, 0));
}

TEST_P(Dispatches, TakeTheirBindingsByNameFromALargerSet) {
    const Buffer source = filledBuffer(1, 5);
    const Buffer result = filledBuffer(1);
    commands.dispatch(adder, Bindings{{"Result", result}, {"Counts", counts}} + Bindings{{"Source", source}}, 1, 2U);
    EXPECT_EQ(readWords(result), Words{7});
    EXPECT_EQ(takeCounts(), Words(4, 0));
}

TEST_P(Dispatches, ConstantsBelongToOnePipeline) {
    const Pipeline biased = device.createPipeline({.compute = &spirv::add_comp, .constants = {{"kBias", 0xF0000000}}});
    const Buffer source = filledBuffer(1, 5);
    const Buffer result = filledBuffer(1);
    commands.dispatch(biased, {{"Source", source}, {"Result", result}}, 1, 2U);
    EXPECT_EQ(readWords(result), Words{0xF0000007});
    add(source, 2, result);
    EXPECT_EQ(readWords(result), Words{7});
}

TEST_P(Dispatches, ThousandsInAFrameEachKeepTheirPushConstants) {
    constexpr uint32_t kDispatches = 8300;
    // Empty dispatches push too, and cost little. With them GL's ring comes round to its start.
    constexpr size_t kRingPushes = 2 * gl::PushRing::kHalfBytes / profile::kPushBytes;
    const size_t emptyOnesEach = GetParam() == Api::Vulkan ? 0 : kRingPushes / kDispatches;
    constexpr size_t kPushWords = profile::kPushBytes / 4;
    const Pipeline recorder = device.createPipeline({.compute = &spirv::record_push_comp});
    const Buffer offsets = filledBuffer(kPushWords, 1000);
    const Buffer records = filledBuffer(kDispatches * kPushWords);
    const Bindings bindings{{"Offsets", offsets}, {"Records", records}};
    Words expected;
    for (uint32_t i = 0; i < kDispatches; ++i) {
        commands.dispatch(recorder, bindings, 1, ramp(kPushWords, i));
        for (size_t empty = 0; empty < emptyOnesEach; ++empty)
            commands.dispatch(recorder, bindings, 0, Words(kPushWords));
        std::ranges::copy(ramp(kPushWords, i + 1000), std::back_inserter(expected));
    }
    EXPECT_TRUE(readWords(records) == expected);
}

ON_EVERY_API(Dispatches);

} // namespace
} // namespace myriad::rhi
