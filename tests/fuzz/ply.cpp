// The input is read both as a mesh and as lights.
#include "input.h"

#include <myriad/scene/load.h>

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    using namespace myriad;
    const std::filesystem::path path = fuzz::save("input.ply", fuzz::asStringView(data, size));
    fuzz::requireValidOrRejected(path);
    fuzz::requireReadOrRejected(path, [&] { loadLights(path); });
    return 0;
}
