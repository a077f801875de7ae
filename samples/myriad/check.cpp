// myriad check
#include "check.h"

#include "commands.h"
#include "parity/cases.h"
#include "progress_bar.h"
#include "stats.h"

#include <myriad/scene/load.h>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace myriad::app {
namespace {

/// The first outcome of each case on one kind of device, which the other APIs must match.
using FirstOutcomes = std::map<std::pair<rhi::DeviceKind, std::string>, parity::Outcome>;

/// Returns one line per failed case.
std::vector<std::string> runCases(rhi::Device& device, FirstOutcomes& firstOutcomes,
                                  const std::filesystem::path& directory) {
    std::vector<std::string> failures;
    const rhi::DeviceInfo& info = device.info();
    size_t done = 0;
    for (const parity::Case& each : parity::getAllCases()) {
        const auto stem = directory / fmt::format("check-{}{}-{}", rhi::nameOf(info.api), info.index, each.name);
        parity::Outcome outcome = each.run(device);
        outcome.completeExpected();
        std::string failure = parity::checkReference(outcome, stem);
        if (failure.empty()) {
            failure = parity::checkParity(
                outcome, firstOutcomes.try_emplace({info.kind, each.name}, outcome).first->second, stem);
            failure += failure.empty() ? "" : " (against the first API)";
        }
        if (const std::vector<std::string> messages = device.takeMessages(); !messages.empty())
            failure = messages.front();
        if (!failure.empty())
            failures.push_back(fmt::format("{}: {}", each.name, failure));
        showProgress(static_cast<double>(++done) / static_cast<double>(parity::getAllCases().size()));
    }
    return failures;
}

std::string runDemoBenchmark(rhi::Device& device, const Scene& atrium) {
    const Options options = adaptToDevice(device.info(), {.demo = true});
    SceneContext sceneContext(device, atrium, options);
    ViewContext viewContext(sceneContext, options);
    warmUp(device, [&] { viewContext.recordFrame(); });
    const Json stats = measureFrames(viewContext, device.info().kind == rhi::DeviceKind::Software ? 1 : 31);
    return fmt::format("{} at {}x{} | {:.2f} | {:.1f}", viewContext.lights.count(), options.size->x, options.size->y,
                       stats["assign_ms"].get<double>(), stats["frame_ms"].get<double>());
}

/// Returns the devices that match `requested`. A software device is included only if its API has no GPU.
std::vector<rhi::DeviceInfo> selectDevicesToCheck(const rhi::DeviceDesc& requested) {
    const std::vector<rhi::DeviceInfo> all = rhi::listDevices();
    std::vector<rhi::DeviceInfo> chosen;
    std::ranges::copy_if(all, std::back_inserter(chosen), [&](const rhi::DeviceInfo& info) {
        const auto isGpuOfApi = [&](const rhi::DeviceInfo& other) {
            return other.api == info.api && other.problem.empty() && other.kind != rhi::DeviceKind::Software;
        };
        const bool isFallback = info.kind == rhi::DeviceKind::Software && std::ranges::any_of(all, isGpuOfApi);
        return requested.api.value_or(info.api) == info.api &&
               (requested.index ? *requested.index == info.index : !isFallback);
    });
    return chosen;
}

std::string describeLimits(const rhi::DeviceInfo& device) {
    return device.maxTextureSide >= rhi::profile::kTextureSide ? "met" : "not met";
}

} // namespace

DeviceReport createDeviceReport(const rhi::DeviceInfo& device, std::vector<std::string> caseFailures,
                                const std::function<std::string()>& runBenchmark) {
    const size_t caseCount = parity::getAllCases().size();
    DeviceReport report{
        fmt::format("{} | {} of {} | ", describeLimits(device), caseCount - caseFailures.size(), caseCount),
        std::move(caseFailures)};
    if (device.maxTextureSide < rhi::profile::kTextureSide)
        report.failures.push_back(fmt::format("its textures have at most {} texels a side, and it needs {}",
                                              device.maxTextureSide, rhi::profile::kTextureSide));
    try {
        report.row += runBenchmark();
    } catch (const std::exception& error) {
        report.row += "not timed | |";
        report.failures.push_back(fmt::format("timing: {}", error.what()));
    }
    return report;
}

int runCheck(const Options& options) {
    const Scene atrium = loadScene("atrium");
    FirstOutcomes firstOutcomes;
    std::vector<std::string> notes;
    size_t passed = 0;
    size_t failed = 0;
    fmt::print("Myriad {}\n\n| API | Device | Limits | Cases | Lights | Assign ms | Frame ms |\n"
               "|---|---|---|---|---|---|---|\n",
               MYRIAD_VERSION);
    for (const rhi::DeviceInfo& info : selectDevicesToCheck(options.device)) {
        const std::string label = fmt::format("{} {}", rhi::nameOf(info.api), info.index);
        DeviceReport report{"unusable | | | |", {info.problem}};
        if (info.problem.empty()) {
            try {
                rhi::Device device({info.api, info.index, options.device.validate, options.device.minimal});
                report = createDeviceReport(info, runCases(device, firstOutcomes, options.output),
                                            [&] { return runDemoBenchmark(device, atrium); });
            } catch (const Error& error) {
                report = {describeLimits(info) + " | stopped | | |", {error.what()}};
            }
            ++(report.failures.empty() ? passed : failed);
        }
        fmt::print("| {} | {} | {} |\n", label, info.name.empty() ? "none" : info.name + ", " + info.version,
                   report.row);
        std::fflush(stdout);
        for (const std::string& failure : report.failures)
            notes.push_back(fmt::format("- {}: {}\n", label, failure));
    }
    fmt::print("\n{}{} passed, {} failed.\n", fmt::join(notes, ""), passed, failed);
    return passed > 0 && failed == 0 ? 0 : 1;
}

} // namespace myriad::app
