#pragma once

#include "json_file.h"

#include <myriad/rhi/device.h>

namespace myriad::app {

/// Returns the quantile of `values` at `fraction`, in [0, 1].
double computeQuantile(std::vector<double> values, double fraction);
double computeMedian(std::vector<double> values);
/// Returns the interquartile range of `values`.
double computeInterquartileRange(const std::vector<double>& values);
/// Returns the wall-clock duration of `work`.
double measureMilliseconds(const std::function<void()>& work);

/// Submits `record` repeatedly for 0.6 s. An idle GPU drops to a fifth of its clock rate, and can take a third of a
/// second to recover.
void warmUp(rhi::Device& device, const std::function<void()>& record);

/// The duration samples of each scope in milliseconds, by scope name.
using ScopeTimes = nlohmann::ordered_map<std::string, std::vector<double>>;

/// Adds the scopes that `record` opens, nested less than `levels` deep.
void sampleScopes(rhi::Device& device, uint32_t levels, const std::function<void()>& record, ScopeTimes& times);
Json computeMedians(const ScopeTimes& times);

/// Returns the median milliseconds of `launch`, which is recorded `launches` times in a row and timed individually.
double timeLaunches(rhi::Device& device, uint32_t launches, const std::function<void()>& launch);

} // namespace myriad::app
