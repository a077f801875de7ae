#pragma once

#include <myriad/rhi/device.h>

namespace myriad::app {

/// The result of `myriad check` for one device.
struct DeviceReport {
    std::string row; ///< The table's columns from Limits on.
    std::vector<std::string> failures;
};

/// Returns the report for `device`. `caseFailures` has one line per failed case. `runBenchmark` returns the last three
/// columns; an exception from it is recorded as another failure.
DeviceReport createDeviceReport(const rhi::DeviceInfo& device, std::vector<std::string> caseFailures,
                                const std::function<std::string()>& runBenchmark);

} // namespace myriad::app
