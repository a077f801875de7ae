#pragma once

#include <myriad/rhi/device.h>

#include <gtest/gtest.h>

namespace myriad::test {

/// Runs a test on each API with validation on, and fails it on any message. The tests of one API share a device.
class GpuTest : public testing::TestWithParam<rhi::Api> {
protected:
    GpuTest();
    void TearDown() override;

    rhi::Device& device;
    rhi::Commands& commands;
};

/// Returns whether MYRIAD_TEST_MINIMAL is set, which requests DeviceDesc::minimal.
bool isMinimalDeviceRequested();

/// Returns whether MYRIAD_TEST_FULL is set, as it is under `./run test --full`.
bool isFullTier();

/// The device that the tests of an API share.
rhi::Device& getSharedDevice(rhi::Api api);

} // namespace myriad::test

/// Instantiates the TEST_Ps of a fixture that derives from GpuTest.
#define ON_EVERY_API(Fixture)                                                                                          \
    INSTANTIATE_TEST_SUITE_P(, Fixture, testing::ValuesIn(::myriad::rhi::kApis),                                       \
                             [](const auto& test) { return std::string(::myriad::rhi::nameOf(test.param)); })
