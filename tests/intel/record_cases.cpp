// record_cases OPTIONS: runs every parity case on a device, and checks only errors and validation messages. Nothing
// executes under Intel's stub, so the outputs are ignored. The full tier also records the references.
#include "command_line/command_line.h"
#include "diagnostics.h"
#include "parity/cases.h"

int main(int, char** argv) try {
    myriad::rhi::Device device(myriad::app::parseRenderOptions(argv[1]).device);
    myriad::app::printDeviceInfo(device.info());
    for (const myriad::parity::Case& each : myriad::parity::getAllCases()) {
        myriad::parity::Outcome outcome = each.run(device);
        if (std::getenv("MYRIAD_TEST_FULL"))
            outcome.completeExpected();
        myriad::app::requireNoValidationErrors(device);
    }
    return 0;
} catch (const std::exception& error) {
    std::puts(error.what());
    return 1;
}
