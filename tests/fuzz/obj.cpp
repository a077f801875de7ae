// The input is both the model and, as input.obj, its library: each reader skips the statements of the other.
// The images a.png and b.png lie beside it.
#include "input.h"

#include "scene/scene_checks.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    using namespace myriad;
    static const std::array kImages{fuzz::save("a.png", test::encodePixelPng({128, 128, 255})),
                                    fuzz::save("b.png", test::encodePixelPng({200, 100, 50}))};
    fuzz::requireValidOrRejected(fuzz::save("input.obj", fuzz::asStringView(data, size)));
    return 0;
}
