#include "parity/cases.h"
#include "parity/inputs.h"

#include <myriad/core/image_compare.h>
#include <myriad/core/image_file.h>

#include <algorithm>

namespace myriad::parity {
namespace {

std::string compare(const CaseOutput& actual, const CaseOutput& expected, double tolerance,
                    const std::filesystem::path& stem) {
    if (!expected.words.empty() && actual.words != expected.words)
        return fmt::format("word {} of {} differs",
                           std::ranges::mismatch(actual.words, expected.words).in1 - actual.words.begin(),
                           expected.words.size());
    if (expected.image.pixels.empty())
        return {};
    const double error = compareImages(actual.image, expected.image).meanError;
    if (error <= tolerance)
        return {};
    writeImage(stem.string() + "-found.exr", actual.image);
    writeImage(stem.string() + "-expected.exr", expected.image);
    writeImage(stem.string() + "-heat.png", heatMap(actual.image, expected.image));
    return fmt::format("mean error {:.2f}% where {:.2f}% is allowed; see {}-*", 100 * error, 100 * tolerance,
                       stem.string());
}

template <class... Arguments>
Case makeCase(const char* name, auto function, const Arguments&... arguments) {
    return {name, [=](rhi::Device& device) { return function(device, arguments...); }};
}

} // namespace

std::span<const Case> getAllCases() {
    constexpr vec4 kClay(0.8, 0.5, 0.3, 1);
    constexpr Bounds kRoom{dvec3(-4), dvec3(4)};
    static const std::vector<Case> cases{
        makeCase("scan", runScanCase),
        makeCase("sort", runSortCase),
        makeCase("barriers", runChainCase),
        makeCase("lists", runListCase, 1023),
        makeCase("budget_lists", runListCase, 12),
        makeCase("light_sampler", runSamplerCase, createRandomLights(1500, kRoom, {0.2, 2}), kRoom),
        makeCase("plastic_plane", runPlaneCase, Material{.baseColor = kClay, .roughness = 0.5F}),
        makeCase("metal_plane", runPlaneCase, Material{.baseColor = kClay, .metallic = 1, .roughness = 0.3F}),
        makeCase("coated_plane", runPlaneCase, Material{.roughness = 0.4F, .ior = 2.4F, .specularColor = kClay}),
        makeCase("albedo", runImageCase, "atrium --show albedo", 0),
        makeCase("normal", runImageCase, "atrium --show normal", 0),
        makeCase("depth", runImageCase, "atrium --show depth", 0),
        makeCase("uniform", runImageCase, "atrium --lights 2k", 0.001),
        makeCase("mixed", runImageCase, "atrium --lights 2k --workload mixed --time 3", 0.001),
        makeCase("surface", runImageCase, "atrium --lights 2k --workload surface --camera 1", 0.001),
        makeCase("crowd", runImageCase, "atrium --lights 3k --workload crowd --max-lights 32 --cell-pixels 64", 0.08),
        makeCase("msaa", runShowroomCase, "--lights 500 --msaa 4", 0.001),
        makeCase("see_through", runShowroomCase, "--lights 500 --environment 0.1,0.2,0.3", 0.001),
        makeCase("batches", runShowroomCase, "--lights 17k --size 96x54 --cell-pixels 8", 0.001),
        makeCase("studio", runShowroomCase, "", 0),
        makeCase("deferred", runShowroomCase,
                 "--renderer deferred --tile-lights on --lights 500 --environment 0.1,0.2,0.3", 0.001),
        makeCase("shadows", runShowroomCase, "--renderer deferred --lights 500 --shadows on", 0.002),
        makeCase("visibility", runImageCase, "atrium --renderer deferred --visibility-buffer on --show albedo", 0),
        makeCase("animation", runAnimationCase),
        makeCase("sealed_room", runRealisticCase, "rooms_2000", "--renderer deferred", 0.005),
        makeCase("lamps", runRealisticCase, "lamps", "--renderer deferred --shadow-resolution 256", 0.02),
        makeCase("glossy_hall", runRealisticCase, "hall", "", 0.02),
        makeCase("dim_lights", runRealisticCase, "dim", "", 0.02),
        makeCase("led_strips", runRealisticCase, "led", "", 0.05),
        makeCase("sparks", runRealisticCase, "sparks", "", 0.02),
        makeCase("msaa_shadows", runRealisticCase, "multisampled", "--shadow-resolution 256", 0.02),
        makeCase("masked_shadows", runRealisticCase, "masked", "--renderer deferred --size 160x90", 0.02),
        makeCase("rays", runRaysCase),
        makeCase("paths", runPathsCase),
        makeCase("voxel_rays", runVoxelRaysCase),
        makeCase("voxel_mesh", runShowroomCase,
                 "--renderer voxel --resolution 128 --traversal greedy-mesh --show voxel", 0),
        makeCase("voxel_light", runShowroomCase, "--renderer voxel --resolution 128 --lights 500 --sun=1,2,1 --spp 4",
                 0.005),
    };
    return cases;
}

std::string checkReference(const Outcome& outcome, const std::filesystem::path& stem) {
    return compare(outcome.actual, outcome.expected, outcome.tolerance, stem);
}

std::string checkParity(const Outcome& outcome, const Outcome& other, const std::filesystem::path& stem) {
    return compare(outcome.actual, other.actual, kApiTolerance, stem);
}

} // namespace myriad::parity
