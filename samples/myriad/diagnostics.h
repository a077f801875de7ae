#pragma once

#include <myriad/rhi/device.h>
#include <myriad/scene/scene.h>

// Device and scene diagnostics that all commands print.
namespace myriad::app {

std::string describe(const rhi::DeviceInfo& device);
/// Prints which device was chosen, and why a preferred API was not.
void printDeviceInfo(const rhi::DeviceInfo& device);

void printWarning(const std::string& warning);
void printWarnings(const Scene& scene);

/// Throws Error if `device` has reported a validation message.
void requireNoValidationErrors(rhi::Device& device);

} // namespace myriad::app
