#include "cases/lighting_cases.h"

#include "cases/scenes.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace myriad::app {
namespace {

/// Returns a LightingCase::createScene that ignores the building.
template <class... Arguments>
auto bindScene(auto create, Arguments... arguments) {
    return [=](const Scene&) { return create(arguments...); };
}

} // namespace

Options LightingCase::apply(Options options) const {
    options.view = {};
    options.lights = generatedLights;
    options.workload = WorkloadKind::Uniform;
    options.shadows = shadows;
    options.samples = options.renderer() == RendererKind::Forward ? samples : 1;
    options.environment = vec3(0);
    return options;
}

std::span<const LightingCase> getLightingCases() {
    static const std::vector<LightingCase> cases{
        {.name = "rooms_8", .createScene = bindScene(createTwoRooms, 8U, 100.0F), .shadows = true},
        {.name = "rooms_50", .createScene = bindScene(createTwoRooms, 50U, 100.0F), .shadows = true},
        {.name = "rooms_2000", .createScene = bindScene(createTwoRooms, 2000U, 0.2F), .shadows = true},
        {.name = "lamps", .createScene = addLamps, .shadows = true},
        {.name = "hall", .createScene = bindScene(createHall)},
        {.name = "dim", .createScene = bindScene(createDimCluster, 10'000U)},
        {.name = "led", .createScene = bindScene(createLedRoom)},
        {.name = "sparks", .createScene = bindScene(createSparkYard)},
        {.name = "multisampled",
         .createScene = std::identity(),
         .shadows = true,
         .samples = 4,
         .generatedLights = 1000},
        {.name = "masked", .createScene = bindScene(createMaskedCubes, 3000U), .shadows = true, .generatedLights = 100},
        {.name = "stairwell", .createScene = bindScene(createStairwell), .shadows = true},
        {.name = "office", .createScene = bindScene(createOffice), .shadows = true},
    };
    return cases;
}

const LightingCase& findLightingCase(std::string_view name) {
    const std::span<const LightingCase> cases = getLightingCases();
    const auto match = std::ranges::find(cases, name, &LightingCase::name);
    if (match != cases.end())
        return *match;
    std::vector<std::string> names(cases.size());
    std::ranges::transform(cases, names.begin(), &LightingCase::name);
    throw UsageError("--case {}: expected all, none, {}", name, fmt::join(names, ", "));
}

} // namespace myriad::app
