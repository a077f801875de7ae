#pragma once

#include <myriad/rhi/device.h>
#include <myriad/scene/scene.h>

#include <filesystem>

// The parity suite, which `myriad check` and the tests run. Each case gives a device fixed inputs. Its outcome must
// match an independent reference, and the outcomes of the other APIs.
namespace myriad::parity {

/// The maximum mean error between the images of two APIs on one GPU.
inline constexpr double kApiTolerance = 0.005;

/// Integers must be equal. Images must be within a tolerance.
struct CaseOutput {
    std::vector<uint32_t> words;
    Image image;
};

struct Outcome {
    CaseOutput actual;
    CaseOutput expected;  ///< Its empty fields are compared only between APIs.
    double tolerance = 0; ///< The mean error allowed against `expected`.
    /// If it is set, it renders `expected.image` by brute force, on the same device. That often takes longer than the
    /// case itself, so it is left to the caller.
    std::function<Image()> renderExpected;

    void completeExpected() {
        if (renderExpected)
            expected.image = std::exchange(renderExpected, {})();
    }
};

struct Case {
    std::string name;
    std::function<Outcome(rhi::Device&)> run;
};

std::span<const Case> getAllCases();

/// These return a description of the mismatch, or an empty string. For differing images they write `stem`-found.exr,
/// -expected.exr and -heat.png.
std::string checkReference(const Outcome& outcome, const std::filesystem::path& stem);
std::string checkParity(const Outcome& outcome, const Outcome& other, const std::filesystem::path& stem);

Outcome runScanCase(rhi::Device& device);
Outcome runSortCase(rhi::Device& device);
/// Kernels that each depend on the last, through every kind of barrier that follows a kernel.
Outcome runChainCase(rhi::Device& device);
/// Compares the light lists of marked cells, limited to `maxLights` entries, with a CPU reference.
Outcome runListCase(rhi::Device& device, uint32_t maxLights);
/// Compares the light sampler's mean estimate at points in `box` with the double-precision sum of `lights`.
Outcome runSamplerCase(rhi::Device& device, const std::vector<Light>& lights, const Bounds& box);
/// Compares every traversal method on a random grid with a double-precision DDA.
Outcome runVoxelRaysCase(rhi::Device& device);
/// Compares a lit plane of `material` with the double-precision analytic result.
Outcome runPlaneCase(rhi::Device& device, const Material& material);
/// Renders the atrium with the `myriad render` options in `arguments`. If `tolerance` is positive, the reference is
/// `--assign brute`.
Outcome runImageCase(rhi::Device& device, const std::string& arguments, double tolerance);
/// Like runImageCase, but renders createShowroom(), so `arguments` names no scene.
Outcome runShowroomCase(rhi::Device& device, const std::string& arguments, double tolerance);
/// The lighting case with this name, on the atrium, against `--assign brute`.
Outcome runRealisticCase(rhi::Device& device, const std::string& name, const std::string& arguments, double tolerance);
/// Compares a skinned and morphed mesh and its shadow with the same pose, baked on the CPU.
Outcome runAnimationCase(rhi::Device& device);
/// Compares hit distances on flattened and instanced triangles with brute-force intersection.
Outcome runRaysCase(rhi::Device& device);
/// The showroom, path traced. Every API draws the same samples.
Outcome runPathsCase(rhi::Device& device);

} // namespace myriad::parity
