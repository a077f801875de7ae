// The input is glTF as text or as GLB, which the reader tells apart by their bytes.
#include "input.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    using namespace myriad;
    fuzz::requireValidOrRejected(fuzz::save("input.gltf", fuzz::asStringView(data, size)));
    return 0;
}
