#pragma once

#include <myriad/core/math.h>

#include <bitset>
#include <filesystem>
#include <optional>
#include <vector>

namespace myriad::platform {

/// The non-printing keys, with GLFW's key codes. Printing keys use the upper-case characters of a US keyboard.
enum Key : int {
    kEscape = 256,
    kEnter,
    kTab,
    kBackspace,
    kInsert,
    kDelete,
    kRight,
    kLeft,
    kDown,
    kUp,
    kHome = 268,
    kEnd,
    kF12 = 301,
    kShift = 340, ///< The left or right key, as for kControl.
    kControl,
    kKeyCount = 512,
};

enum Button : int { kLeftButton, kRightButton, kMiddleButton, kButtonCount };

/// The input events since the previous frame. Positions are in the window's pixels, from the top left.
struct Input {
    struct Press {
        int key;
        bool withControl;
    };

    /// A key or button that went down and up within the frame counts as held in it, so that none is missed.
    std::bitset<kKeyCount> keys;
    /// Those of `keys` that were not pressed as a shortcut with Control.
    std::bitset<kKeyCount> plainKeys;
    std::bitset<kButtonCount> buttons;
    std::vector<Press> presses;
    /// Whether Control was down at the frame's last button press, if there was one. In a long frame, `keys` can hold a
    /// Control that came before or after the click.
    std::optional<bool> clickHasControl;
    std::vector<uint32_t> typed; ///< Code points.
    vec2 cursor{0};
    vec2 motion{0};
    float wheel = 0;
    std::vector<std::filesystem::path> dropped;
    bool closes = false;
};

} // namespace myriad::platform
