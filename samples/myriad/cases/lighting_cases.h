#pragma once

#include "options.h"

// Realistic scenes, with walls, lights without a range, glossy floors and dense light strips. The tests, the parity
// suite and `myriad bench lights` compare them with `--assign brute`.
namespace myriad::app {

struct LightingCase {
    std::string name;
    /// Returns the scene with its lights and its camera. Two cases light `building`, which is Sponza or the atrium.
    std::function<Scene(const Scene& building)> createScene;
    bool shadows = false;
    uint32_t samples = 1;         ///< The MSAA sample count, for forward+ only.
    uint32_t generatedLights = 0; ///< The light count of the `uniform` workload.

    /// Returns `options` with this case's lights, shadows, samples and camera.
    Options apply(Options options) const;
};

std::span<const LightingCase> getLightingCases();
/// Throws UsageError if no case has this name.
const LightingCase& findLightingCase(std::string_view name);

} // namespace myriad::app
