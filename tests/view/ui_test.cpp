// The parts of the UI layer that depend on Dear ImGui's version. These tests need no window.
#include "support/gpu.h"

#include <myriad/ui/ui.h>
#include <myriad/ui/ui_painter.h>

#include <algorithm>
#include <array>

namespace myriad::test {
namespace {

TEST(UiInput, KeysAndModifiersEditATextField) {
    Ui ui;
    std::array<char, 16> text{};
    const auto runFrame = [&](const platform::Input& input) {
        ui.beginFrame(input, {400, 300}, 1, 0.01);
        if (ImGui::GetFrameCount() == 1)
            ImGui::SetKeyboardFocusHere();
        ImGui::InputText("text", text.data(), text.size());
        ImGui::EndFrame();
    };
    const auto pressKeys = [&](std::initializer_list<int> keys) {
        platform::Input input;
        for (const int key : keys)
            input.keys.set(key);
        runFrame(input);
        runFrame({});
    };
    for (int frame = 0; frame < 3; ++frame)
        runFrame({});
    runFrame({.typed = {'1', '2', '3', '4'}});
    pressKeys({platform::kLeft});
    pressKeys({platform::kBackspace});
    EXPECT_STREQ(text.data(), "124");
    pressKeys({platform::kShift, platform::kHome});
    pressKeys({platform::kDelete});
    EXPECT_STREQ(text.data(), "4");
    pressKeys({platform::kControl, 'A'});
    runFrame({.typed = {'5'}});
    EXPECT_STREQ(text.data(), "5");
}

TEST(UiInput, AClickKeepsItsOwnModifierInALongFrame) {
    for (const bool clickHasControl : {false, true}) {
        Ui ui;
        float value = 1;
        platform::Input input{.cursor = {20, 15}};
        for (int frame = 0; frame < 6; ++frame) {
            const bool clicks = frame == 3;
            input.buttons[platform::kLeftButton] = input.keys[platform::kControl] = clicks;
            input.clickHasControl = clicks ? std::optional(clickHasControl) : std::nullopt;
            ui.beginFrame(input, {400, 300}, 1, 0.01);
            ImGui::SetNextWindowPos({0, 0});
            ImGui::SetNextWindowSize({400, 300});
            ImGui::Begin("panel", nullptr, ImGuiWindowFlags_NoDecoration);
            ImGui::SliderFloat("value", &value, 0, 1);
            ImGui::End();
            ImGui::EndFrame();
        }
        // Control and a click turn a slider into a text field.
        EXPECT_EQ(ImGui::GetIO().WantTextInput, clickHasControl);
        EXPECT_EQ(value == 1, clickHasControl);
    }
}

class UiPainting : public GpuTest {};

TEST_P(UiPainting, DrawsATextureAndTextThatScalesWithDensity) {
    const rhi::Texture red = device.createTexture({.name = "red", .size = {1, 1}});
    commands.write(red, std::array<uint8_t, 4>{255, 0, 0, 255});
    Ui ui;
    UiPainter painter(device);
    const auto countTextPixels = [&](float density) {
        ui.beginFrame({}, {64, 32}, density, 0.01);
        ImGui::GetBackgroundDrawList()->AddImage(getTextureId(red), {0, 0}, {64, 32});
        ImGui::GetForegroundDrawList()->AddText({0, 0}, IM_COL32_WHITE, "HE");
        const Image image = device.read(painter.paint());
        EXPECT_EQ(image.at(63, 31), vec4(1, 0, 0, 1));
        return std::ranges::count_if(image.pixels, [](const vec4& pixel) { return pixel.g > 0.5F; });
    };
    const auto pixelCount = countTextPixels(1);
    EXPECT_GT(pixelCount, 20);
    EXPECT_LT(pixelCount, 60); // The glyphs' filled bounding boxes would be larger.
    EXPECT_EQ(countTextPixels(1.25), pixelCount);
    EXPECT_EQ(countTextPixels(2), 4 * pixelCount);
}

ON_EVERY_API(UiPainting);

} // namespace
} // namespace myriad::test
