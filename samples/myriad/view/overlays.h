#pragma once

#include <myriad/render/film.h>

#include <imgui.h>

// Non-interactive overlay windows.
namespace myriad::app {

ImColor toImGui(const vec3& color);
/// Draws a `color` swatch and its `label` in the current ImGui window.
void drawLegendEntry(const vec3& color, const std::string& label);

/// Explains the colours of a debug view.
void drawLegend(Show show);
void drawProgress(const std::string& what, double fraction);
void drawWarning(const char* text);

/// The most recent status message, which is printed and displayed for a few seconds.
class Notification {
public:
    void showInfo(const std::string& text);
    /// Displays `text` for longer than showInfo does, and prints it to standard error.
    void showError(const std::string& text);
    void draw(double frameSeconds);

private:
    std::string text_;
    double secondsLeft_ = 0;
};

} // namespace myriad::app
