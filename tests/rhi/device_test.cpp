#include "fixture.h"

#include <algorithm>

namespace myriad::rhi {
namespace {

using Devices = RhiTest;

TEST_P(Devices, TheListHoldsTheOpenOne) {
    const DeviceInfo& info = device.info();
    EXPECT_EQ(info.api, GetParam());
    EXPECT_NE(info.name, "");
    EXPECT_NE(info.version, "");
    const auto isOpen = [&](const DeviceInfo& listed) {
        return listed.api == info.api && listed.index == info.index && listed.name == info.name &&
               listed.kind == info.kind && listed.problem.empty();
    };
    EXPECT_EQ(std::ranges::count_if(listDevices(), isOpen), 1);
    EXPECT_EQ(readWords(filledBuffer(1, 7)), Words{7}) << "listing has disturbed the open device";
}

TEST_P(Devices, AnIndexPastTheListIsRefused) {
    const DeviceDesc desc{.api = GetParam(), .index = 99};
    EXPECT_TRUE(failsWith([&] { const Device absent(desc); },
                          fmt::format("no usable device ({}: its devices are numbered 0 to", nameOf(GetParam()))));
}

TEST_P(Devices, AlternateWithAnotherDevice) {
    for (const Api api : kApis) {
        const Buffer ours = filledBuffer(2);
        {
            Device other({.api = api, .validate = true});
            const Buffer theirs = other.createBuffer("theirs", ramp(2));
            commands.fill(ours, 1);
            other.commands().write(theirs, 2U);
            commands.write(ours, 3U);
            EXPECT_EQ(other.read<uint32_t>(theirs, 2), (Words{2, 1})) << nameOf(api);
            EXPECT_EQ(other.takeMessages(), std::vector<std::string>());
        }
        EXPECT_EQ(readWords(ours), (Words{3, 1})) << nameOf(api);
    }
}

TEST_P(Devices, ValidationReportsAFaultOnce) {
    Device faulty({.api = GetParam(), .validate = true});
    // The RHI leaves attribute offsets to the API, and this one is past the limit of each.
    const Pipeline pipeline = faulty.createPipeline(
        {.vertex = &spirv::clip_vert, .attributes = {{.offset = 1U << 20U}}, .strides = {sizeof(vec3)}});
    if (GetParam() == Api::Vulkan) { // It first sees a pipeline at a draw.
        const Buffer vertices = faulty.createBuffer("triangle", makeCoveringTriangle());
        const Texture depth =
            faulty.createTexture({.name = "depth", .format = Format::Depth32Float, .source = Source::Render});
        faulty.commands().beginPass({.depth = &depth});
        faulty.commands().draw(pipeline, {}, {.streams = {&vertices}});
        faulty.commands().endPass();
    }
    const std::vector<std::string> messages = faulty.takeMessages();
    ASSERT_FALSE(messages.empty());
    EXPECT_PRED_FORMAT2(testing::IsSubstring, GetParam() == Api::Vulkan ? "offset" : "GL_INVALID_VALUE",
                        messages.front());
    EXPECT_EQ(faulty.takeMessages(), std::vector<std::string>());
}

TEST(DefaultDevice, IsARealGpuIfAnyAndThenOfTheFirstApi) {
    std::vector<DeviceInfo> usable = listDevices();
    std::erase_if(usable, [](const DeviceInfo& info) { return !info.problem.empty(); });
    ASSERT_FALSE(usable.empty());
    const auto rank = [](const DeviceInfo& info) { return std::pair(info.kind == DeviceKind::Software, info.api); };
    EXPECT_EQ(rank(Device().info()), rank(std::ranges::min(usable, {}, rank)));
}

ON_EVERY_API(Devices);

} // namespace
} // namespace myriad::rhi
