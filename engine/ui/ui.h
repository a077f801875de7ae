#pragma once

#include <myriad/platform/input.h>

#include <imgui.h>

namespace myriad {

/// Owns the Dear ImGui context and forwards a window's input to it. It holds no GPU resources, so it can outlive a
/// Device.
class Ui {
public:
    Ui();
    Ui(const Ui&) = delete;
    Ui& operator=(const Ui&) = delete;
    ~Ui();

    /// Begins an ImGui frame; widgets may be called until UiPainter::paint. `pixels` is the window size, which sets
    /// ImGui's units, `density` is the display's content scale, and `seconds` is the time since the previous frame.
    void beginFrame(const platform::Input& input, uvec2 pixels, float density, double seconds);

private:
    void restyle(float density);

    ImGuiContext* context_;
    float density_ = 0;
};

} // namespace myriad
