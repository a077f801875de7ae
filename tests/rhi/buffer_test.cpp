#include "fixture.h"

namespace myriad::rhi {
namespace {

using Buffers = RhiTest;

TEST_P(Buffers, WriteAndReadAtOffsets) {
    const Buffer buffer = device.createBuffer("ramp", ramp(6));
    commands.write(buffer, Words{70, 80}, 8);
    commands.write(buffer, 90U, 20);
    EXPECT_EQ(readWords(buffer), (Words{0, 1, 70, 80, 4, 90}));
    EXPECT_EQ(device.read<uint32_t>(buffer, 3, 12), (Words{80, 4, 90}));
}

TEST_P(Buffers, WriteCopiesItsDataAtOnce) {
    Words words = ramp(100);
    const Buffer buffer = device.createBuffer("ramp", words);
    words.assign(words.size(), 0);
    EXPECT_EQ(readWords(buffer), ramp(100));
}

TEST_P(Buffers, EmptyTransfersDoNothing) {
    const Buffer buffer = device.createBuffer("nothing", Words());
    commands.write(buffer, 7U);
    commands.write(buffer, Words(), 4);
    EXPECT_EQ(device.read<uint32_t>(buffer, 0), Words());
    EXPECT_EQ(readWords(buffer), Words{7});
}

TEST_P(Buffers, TransfersOutgrowTheStagingMemory) {
    constexpr size_t kWords = (size_t{25} << 20U) / 4 + 3;
    const Buffer buffer = device.createBuffer({.name = "large", .size = (kWords + 1) * 4});
    commands.write(buffer, ramp(kWords), 4);
    EXPECT_TRUE(device.read<uint32_t>(buffer, kWords - 1, 8) == ramp(kWords - 1, 1));
}

TEST_P(Buffers, FillWritesEveryWord) {
    for (const size_t words : {1U, 257U, (1U << 20U) + 5}) {
        const Buffer buffer = filledBuffer(words);
        commands.fill(buffer, 0xC0FFEE11);
        EXPECT_TRUE(readWords(buffer) == Words(words, 0xC0FFEE11)) << words << " words";
    }
}

TEST_P(Buffers, TakeRangesOfAMirrorAndKeepTheRest) {
    const Buffer buffer = device.createBuffer("ranges", Words(6, 9));
    commands.writeRanges(buffer, Words{0, 1, 2, 3, 4, 5}, std::array<ByteRange, 2>{{{4, 8}, {20, 4}}});
    EXPECT_EQ(readWords(buffer), (Words{9, 1, 2, 9, 9, 5}));
}

ON_EVERY_API(Buffers);

} // namespace
} // namespace myriad::rhi
