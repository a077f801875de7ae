#include "timing.h"

#include <algorithm>
#include <chrono>

namespace myriad::app {

double computeQuantile(std::vector<double> values, double fraction) {
    std::ranges::sort(values);
    const double position = fraction * static_cast<double>(values.size() - 1);
    return std::lerp(values[static_cast<size_t>(position)], values[static_cast<size_t>(std::ceil(position))],
                     glm::fract(position));
}

double computeMedian(std::vector<double> values) {
    return computeQuantile(std::move(values), 0.5);
}

double computeInterquartileRange(const std::vector<double>& values) {
    return computeQuantile(values, 0.75) - computeQuantile(values, 0.25);
}

double measureMilliseconds(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

void warmUp(rhi::Device& device, const std::function<void()>& record) {
    constexpr auto kWarmUpDuration = std::chrono::milliseconds(600);
    const auto start = std::chrono::steady_clock::now();
    while (device.info().kind != rhi::DeviceKind::Software &&
           std::chrono::steady_clock::now() - start < kWarmUpDuration) {
        record();
        device.submit();
    }
}

void sampleScopes(rhi::Device& device, uint32_t levels, const std::function<void()>& record, ScopeTimes& times) {
    device.timeScopes(levels);
    record();
    device.finish();
    device.timeScopes(0);
    for (const rhi::Timing& timing : device.takeTimings())
        times[std::string(timing.name)].push_back(timing.milliseconds);
}

Json computeMedians(const ScopeTimes& times) {
    Json medians = Json::object();
    for (const auto& [name, samples] : times)
        medians[name] = computeMedian(samples);
    return medians;
}

double timeLaunches(rhi::Device& device, uint32_t launches, const std::function<void()>& launch) {
    const auto record = [&] {
        for (uint32_t i = 0; i < launches; ++i) {
            const auto scope = device.commands().scope("launch");
            launch();
        }
    };
    ScopeTimes times;
    sampleScopes(device, 1, record, times);
    return computeMedian(times.at("launch"));
}

} // namespace myriad::app
