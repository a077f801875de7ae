#include "support/gpu.h"

#include <cstdlib>
#include <map>

namespace myriad::test {
namespace {

/// Closes the devices before main returns, while the drivers are still loaded.
struct Devices : testing::Environment {
    void TearDown() override { open.clear(); }

    std::map<rhi::Api, rhi::Device> open;
};

auto* const devices = static_cast<Devices*>(testing::AddGlobalTestEnvironment(new Devices));

} // namespace

bool isMinimalDeviceRequested() {
    return std::getenv("MYRIAD_TEST_MINIMAL") != nullptr;
}

bool isFullTier() {
    return std::getenv("MYRIAD_TEST_FULL") != nullptr;
}

rhi::Device& getSharedDevice(rhi::Api api) {
    return devices->open
        .try_emplace(api, rhi::DeviceDesc{.api = api, .validate = true, .minimal = isMinimalDeviceRequested()})
        .first->second;
}

GpuTest::GpuTest() : device(getSharedDevice(GetParam())), commands(device.commands()) {}

void GpuTest::TearDown() {
    device.finish();
    for (const std::string& message : device.takeMessages())
        ADD_FAILURE() << "validation: " << message;
}

} // namespace myriad::test
