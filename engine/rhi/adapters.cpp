// Enumerates the devices of each API, and selects one.
#include <myriad/rhi/backend.h>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace myriad::rhi {
namespace {

bool needsShortSubmissions(const DeviceInfo& info, const DeviceDesc& desc) {
    return desc.minimal || info.kind == DeviceKind::Integrated;
}

std::vector<Adapter> findAdapters(Api api, const DeviceDesc& desc) {
    try {
        std::vector<Adapter> adapters = api == Api::Vulkan ? findVulkanAdapters(desc) : findGlAdapters(api, desc);
        for (uint32_t i = 0; i < adapters.size(); ++i) {
            adapters[i].info.api = api;
            adapters[i].info.index = i;
            adapters[i].info.needsShortSubmissions = needsShortSubmissions(adapters[i].info, desc);
        }
        return adapters;
    } catch (const Error& error) {
        return {{.info = {.api = api, .problem = error.what()}}};
    }
}

std::string describeProblem(const DeviceInfo& info) {
    return fmt::format("{} on {}: {}", nameOf(info.api), info.name, info.problem);
}

std::string getProblem(const DeviceInfo& info, std::span<const DeviceInfo> failures) {
    for (const DeviceInfo& failure : failures)
        if (failure.api == info.api && failure.index == info.index)
            return failure.problem;
    return info.problem;
}

/// Returns the best adapter that fits `desc`. Each of `failures` could not be opened, and has the reason as its
/// problem.
Adapter chooseAdapter(const DeviceDesc& desc, std::span<const DeviceInfo> failures) {
    std::optional<Adapter> best;
    std::vector<std::string> problems;
    for (const Api api : kApis) {
        // Starting a driver is slow, so the search ends with the first API that has a real GPU.
        if (desc.api.value_or(api) != api || (best && best->info.kind != DeviceKind::Software))
            continue;
        std::vector<Adapter> adapters = findAdapters(api, desc);
        const std::string passedOver = best ? "" : fmt::format("{}", fmt::join(problems, "; "));
        // An API without devices returns one unnamed adapter, whose problem is the more specific message.
        if (desc.index && *desc.index >= adapters.size() && !adapters.front().info.name.empty())
            problems.push_back(fmt::format("{}: its devices are numbered 0 to {}", nameOf(api), adapters.size() - 1));
        for (Adapter& adapter : adapters) {
            DeviceInfo& info = adapter.info;
            info.passedOver = passedOver;
            info.problem = getProblem(info, failures);
            if (info.name.empty())
                problems.push_back(fmt::format("{}: {}", nameOf(api), info.problem));
            else if (desc.index.value_or(info.index) != info.index)
                continue;
            else if (!info.problem.empty())
                problems.push_back(describeProblem(info));
            else if (!best || info.kind < best->info.kind)
                best = std::move(adapter);
        }
    }
    if (!best)
        throw Error("no usable device ({})", fmt::join(problems, "; "));
    return std::move(*best);
}

} // namespace

std::string_view nameOf(Api api) {
    switch (api) {
    case Api::Vulkan: return "vulkan";
    case Api::Gl: return "gl";
    case Api::Gles: return "gles";
    }
    return {};
}

std::vector<DeviceInfo> listDevices() {
    std::vector<DeviceInfo> devices;
    for (const Api api : kApis)
        for (const Adapter& adapter : findAdapters(api, {}))
            devices.push_back(adapter.info);
    return devices;
}

OpenedDevice openHostDevice(const DeviceDesc& desc) {
    MYRIAD_ASSERT(!desc.validate && !desc.window, "validation and the window are the host's to set up");
    Adapter adapter = std::visit([&](const auto& host) { return adoptHost(host, desc); }, *desc.host);
    if (!adapter.info.problem.empty())
        throw Error("the host's device, {}: {}", adapter.info.name, adapter.info.problem);
    adapter.info.needsShortSubmissions = needsShortSubmissions(adapter.info, desc);
    return {adapter.info, adapter.open()};
}

OpenedDevice openBestDevice(const DeviceDesc& desc) {
    // Only opening a device shows whether it can present to the window.
    for (std::vector<DeviceInfo> failures;;) {
        Adapter adapter = chooseAdapter(desc, failures);
        if (!failures.empty())
            adapter.info.passedOver = describeProblem(failures.front());
        try {
            return {adapter.info, adapter.open()};
        } catch (const Error& error) {
            failures.emplace_back(adapter.info).problem = error.what();
        }
    }
}

} // namespace myriad::rhi
