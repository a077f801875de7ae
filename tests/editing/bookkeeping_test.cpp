#include "parity/inputs.h"

#include <myriad/gpu_scene/change_log.h>
#include <myriad/gpu_scene/range_allocator.h>

#include <gtest/gtest.h>

#include <algorithm>

namespace myriad::test {
namespace {

TEST(RangeAllocator, NeverOverlapsAndReusesFreedRanges) {
    RangeAllocator allocator;
    std::vector<RangeAllocator::Allocation> ranges(50);
    std::vector<int> useCounts(5000);
    const auto addUses = [&](const RangeAllocator::Allocation& range, int count) {
        for (size_t i = 0; range && i < range->count; ++i)
            useCounts.at(range->first + i) += count;
    };
    parity::Rng rng(1);
    for (int step = 0; step < 5000; ++step) {
        RangeAllocator::Allocation& range = ranges[rng.word() % ranges.size()];
        addUses(range, -1);
        range = allocator.allocate(1 + rng.word() % 40);
        addUses(range, 1);
        ASSERT_EQ(std::ranges::max(useCounts), 1);
        ASSERT_LT(allocator.getEnd(), 2000);
    }
    ranges.clear();
    EXPECT_EQ(allocator.getEnd(), 0);
}

TEST(ChangeLog, ReportsEachChangeOnceToReadersOfAnyPace) {
    ChangeLog log;
    struct Reader {
        uint32_t period;
        uint64_t version = 0;
        std::set<uint32_t> expected;
    };
    std::vector<Reader> readers{{1}, {7}, {61}, {500}};
    parity::Rng rng(1);
    for (uint32_t step = 1; step <= 3000; ++step) {
        const uint32_t index = rng.word() % (step % 1000 < 500 ? 30 : 5);
        log.record(index);
        for (Reader& reader : readers) {
            reader.expected.insert(index);
            if (step % reader.period != 0)
                continue;
            log.forEachChange(reader.version, [&](uint32_t changed) { EXPECT_EQ(reader.expected.erase(changed), 1); });
            ASSERT_TRUE(reader.expected.empty());
        }
    }
}

} // namespace
} // namespace myriad::test
