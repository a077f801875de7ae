#include "fixture.h"

namespace myriad::rhi {
namespace {

using Ordering = RhiTest;

// A software driver runs commands one by one, so there a missing barrier shows only as a validation message.

TEST_P(Ordering, EachDispatchSeesTheOneBefore) {
    const Buffer even = device.createBuffer("even", ramp(1000));
    const Buffer odd = filledBuffer(1000);
    for (int i = 0; i < 20; ++i) {
        add(even, 1, odd);
        add(odd, 2, even);
        if (i % 7 == 0)
            device.submit();
    }
    EXPECT_EQ(readWords(even), ramp(1000, 60));
}

TEST_P(Ordering, AWriteWaitsForPreviousReads) {
    const Buffer source = filledBuffer(1000, 1);
    const std::array copies{filledBuffer(1000), filledBuffer(1000), filledBuffer(1000)};
    add(source, 0, copies[0]);
    commands.write(source, Words(1000, 2));
    add(source, 0, copies[1]);
    commands.fill(source, 3);
    add(source, 0, copies[2]);
    for (uint32_t i = 0; i < copies.size(); ++i)
        EXPECT_EQ(readWords(copies[i]), Words(1000, i + 1));
}

TEST_P(Ordering, TheLastWriteWins) {
    const Buffer buffer = filledBuffer(3, 1);
    commands.fill(buffer, 2);
    commands.write(buffer, Words{3, 3}, 4);
    commands.write(buffer, 4U, 8);
    EXPECT_EQ(readWords(buffer), (Words{2, 3, 4}));
}

TEST_P(Ordering, IndirectDispatchesSeeTheCurrentGroupCounts) {
    const Pipeline counter = device.createPipeline({.compute = &spirv::count_comp});
    const Buffer groups = filledBuffer(3);
    const Buffer counts = filledBuffer(4);
    for (const uint32_t side : {2, 1}) {
        commands.fill(groups, side);
        commands.dispatchIndirect(counter, {{"Counts", counts}}, groups, 0);
    }
    commands.write(groups, uvec3(5));
    EXPECT_EQ(readWords(counts).back(), (8 + 1) * 24);
}

TEST_P(Ordering, DrawsSeeComputedGeometryAndItsLaterChanges) {
    const Buffer vertices = filledBuffer(9);
    const Buffer indices = filledBuffer(3);
    const std::array colorTargets{target({1, 1}), target({1, 1})};
    add(device.createBuffer("triangle", makeCoveringTriangle()), 0, vertices);
    add(device.createBuffer("indices", ramp(3)), 0, indices);
    for (const Texture& colorTarget : colorTargets) {
        drawPass({.colors = {&colorTarget}, .clearColor = kBlack}, painter, {}, {{&vertices}, &indices, 0, 3}, kRed);
        commands.write(indices, Words(3, 0));
        commands.fill(vertices, 0);
    }
    EXPECT_EQ(device.read(colorTargets[0]).at(0, 0), kRed);
    EXPECT_EQ(device.read(colorTargets[1]).at(0, 0), kBlack);
}

TEST_P(Ordering, BuffersPassBetweenDrawsAndDispatches) {
    const Pipeline tallying = clipPipeline({.fragment = &spirv::tally_frag});
    const Texture colorTarget = target({5, 3});
    const Buffer weight = filledBuffer(1, 2);
    const Buffer tally = filledBuffer(1);
    const Buffer next = filledBuffer(1);
    cover({.colors = {&colorTarget}}, tallying, {{"Source", weight}, {"Result", tally}});
    add(tally, 1, weight);
    cover({.colors = {&colorTarget}}, tallying, {{"Source", weight}, {"Result", tally}});
    cover({.colors = {&colorTarget}}, tallying, {{"Source", tally}, {"Result", next}});
    EXPECT_EQ(readWords(next), Words{15 * (30 + 15 * 31)});
}

TEST_P(Ordering, TexturesAreCopiedBeforeTheyChange) {
    const Pipeline copier = device.createPipeline({.compute = &spirv::copy_image_comp});
    const auto copyTexture = [&](const Texture& source) {
        Texture copy = device.createTexture({.name = "copy", .format = Format::Rgba32Float, .source = Source::Compute});
        commands.dispatch(copier, {{"source", source}, {"result", copy}}, 1);
        return copy;
    };
    const Texture uploaded = upload(Format::Rgba32Float, {1, 1}, kRed);
    const Texture beforeUpload = copyTexture(copyTexture(uploaded));
    commands.write(uploaded, kBlack);

    const Texture drawn = target({1, 1});
    cover({.colors = {&drawn}}, painter, {}, kGreen);
    const Texture beforeDraw = copyTexture(drawn);
    cover({.colors = {&drawn}}, painter, {}, kBlue);

    EXPECT_EQ(device.read(beforeUpload).at(0, 0), kRed);
    EXPECT_EQ(device.read(uploaded).at(0, 0), kBlack);
    EXPECT_EQ(device.read(beforeDraw).at(0, 0), kGreen);
    EXPECT_EQ(device.read(drawn).at(0, 0), kBlue);
}

ON_EVERY_API(Ordering);

} // namespace
} // namespace myriad::rhi
