#include "progress_bar.h"

#include <myriad/platform/process.h>

#include <fmt/format.h>

#include <chrono>
#include <cmath>
#include <utility>

namespace myriad::app {

void showProgress(double fraction) {
    constexpr int kWidth = 30;
    using Clock = std::chrono::steady_clock;
    // The rate counts from the first report, so that compiling the shaders is no part of it.
    static double firstFraction = 0;
    static double lastFraction = 1;
    static Clock::time_point start;
    if (!platform::hasTerminal())
        return;
    if (fraction < std::exchange(lastFraction, fraction)) {
        firstFraction = fraction;
        start = Clock::now();
    }
    std::string line;
    if (fraction < 1)
        line = fmt::format("[{:{}}] {:3.0f}%", std::string(static_cast<size_t>(fraction * kWidth), '#'), kWidth,
                           100 * fraction);
    const double seconds = std::chrono::duration<double>(Clock::now() - start).count();
    if (fraction < 1 && fraction > firstFraction && seconds > 0.5) {
        const long left = std::lround(seconds * (1 - fraction) / (fraction - firstFraction));
        line += fmt::format(", {}:{:02} left", left / 60, left % 60);
    }
    fmt::print(stderr, "{:60}\r", line);
}

} // namespace myriad::app
