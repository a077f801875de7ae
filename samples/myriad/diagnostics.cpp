#include "diagnostics.h"

#include <myriad/core/error.h>

#include <cstdio>

namespace myriad::app {

std::string describe(const rhi::DeviceInfo& device) {
    return fmt::format("{} on {} ({})", rhi::nameOf(device.api), device.name, device.version);
}

void printDeviceInfo(const rhi::DeviceInfo& device) {
    fmt::print("{}{}\n", describe(device),
               device.passedOver.empty() ? "" : ", as a fallback from " + device.passedOver);
    std::fflush(stdout);
}

void printWarning(const std::string& warning) {
    fmt::print(stderr, "myriad: warning: {}\n", warning);
}

void printWarnings(const Scene& scene) {
    for (const std::string& warning : scene.warnings)
        printWarning(warning);
}

void requireNoValidationErrors(rhi::Device& device) {
    if (const std::vector<std::string> messages = device.takeMessages(); !messages.empty())
        throw Error("validation gave {} messages, of which the first is: {}", messages.size(), messages.front());
}

} // namespace myriad::app
