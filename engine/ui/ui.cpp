#include <myriad/ui/ui.h>

#include <algorithm>
#include <array>

namespace myriad {
namespace {

constexpr std::array<std::pair<ImGuiKey, int>, 13> kImGuiKeys{{{ImGuiKey_Tab, platform::kTab},
                                                               {ImGuiKey_LeftArrow, platform::kLeft},
                                                               {ImGuiKey_RightArrow, platform::kRight},
                                                               {ImGuiKey_UpArrow, platform::kUp},
                                                               {ImGuiKey_DownArrow, platform::kDown},
                                                               {ImGuiKey_Home, platform::kHome},
                                                               {ImGuiKey_End, platform::kEnd},
                                                               {ImGuiKey_Insert, platform::kInsert},
                                                               {ImGuiKey_Delete, platform::kDelete},
                                                               {ImGuiKey_Backspace, platform::kBackspace},
                                                               {ImGuiKey_Enter, platform::kEnter},
                                                               {ImGuiKey_Escape, platform::kEscape},
                                                               {ImGuiKey_A, 'A'}}};

void submitKeys(ImGuiIO& io, const platform::Input& input) {
    const bool hasControl = input.clickHasControl.value_or(input.keys[platform::kControl]);
#if IMGUI_VERSION_NUM >= 18900
    io.ConfigInputTrickleEventQueue = false; // `input` already holds each key down for at least one frame.
    io.AddKeyEvent(ImGuiMod_Ctrl, hasControl);
    io.AddKeyEvent(ImGuiMod_Shift, input.keys[platform::kShift]);
    for (const auto& [imGuiKey, platformKey] : kImGuiKeys)
        io.AddKeyEvent(imGuiKey, input.keys[platformKey]);
#else
    io.KeyCtrl = hasControl;
    io.KeyShift = input.keys[platform::kShift];
    for (const auto& [imGuiKey, platformKey] : kImGuiKeys)
        io.KeyMap[imGuiKey] = platformKey;
    for (size_t key = 0; key < input.keys.size(); ++key)
        io.KeysDown[key] = input.keys[key];
#endif
}

} // namespace

Ui::Ui() : context_(ImGui::CreateContext()) {
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
}

Ui::~Ui() {
    ImGui::DestroyContext(context_);
}

void Ui::beginFrame(const platform::Input& input, uvec2 pixels, float density, double seconds) {
    if (density != density_)
        restyle(density);
    ImGuiIO& io = ImGui::GetIO();
    const vec2 size(glm::max(pixels, 1U)); // A minimized window has no pixels, and a target needs some.
    io.DisplaySize = {size.x, size.y};
    io.DeltaTime = static_cast<float>(std::max(seconds, 1e-4));
    io.MousePos = {input.cursor.x, input.cursor.y};
    io.MouseWheel = input.wheel;
    for (size_t button = 0; button < input.buttons.size(); ++button)
        io.MouseDown[button] = input.buttons[button];
    submitKeys(io, input);
    for (const uint32_t code : input.typed)
        io.AddInputCharacter(code);
    ImGui::NewFrame();
}

void Ui::restyle(float density) {
    density_ = density;
    ImGuiStyle& style = ImGui::GetStyle();
    style = ImGuiStyle();
    style.WindowRounding = 6;
    style.FrameRounding = style.GrabRounding = 3;
    style.WindowBorderSize = 0;
    style.Colors[ImGuiCol_WindowBg].w = 0.88F;
    style.ScaleAllSizes(density);

    // The font is drawn on a grid of 13 pixels, and is only sharp at multiples of that.
    ImFontConfig font;
    font.SizePixels = 13 * std::max(std::round(density), 1.0F);
    ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
    fonts.Clear();
    fonts.AddFontDefault(&font);
    fonts.Build();
#if IMGUI_VERSION_NUM >= 19200
    style.FontSizeBase = font.SizePixels;
#endif
}

} // namespace myriad
