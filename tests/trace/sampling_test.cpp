// Pearson's chi-square test of each sampler against its PDF.
#include "fixture.h"
#include "spirv.h"

#include <algorithm>
#include <set>

namespace myriad::test {
namespace {

enum class Sampler : uint32_t { Bsdf, Panorama, Emitters, Gaussian, Aperture, Sobol };

constexpr uint32_t kGridSide = 512;
constexpr uint32_t kBinsPerAxis = 16;

struct SamplerParameters {
    vec3 toEye{0, 0, 1};
    Sampler sampler = Sampler::Bsdf;
    float metallic = 0, roughness = 1, transmission = 0, translucency = 0, ior = 0;
    uint32_t blades = 0;
    uint32_t side = kGridSide;
};

/// Returns the z-score of the chi-square statistic of the histogram against the PDF. Only a quarter of the samples are
/// counted, so that the grid's integration error is small relative to the sampling error.
double computeChiSquareZScore(const std::vector<vec4>& draws) {
    constexpr size_t kFailed = size_t{kBinsPerAxis} * kBinsPerAxis;
    const size_t count = draws.size() / 4;
    std::vector<dvec2> bins(kFailed + 1); // The actual (x) and expected (y) counts.
    bins[kFailed].y = static_cast<double>(count);
    for (uint32_t i = 0; i < draws.size(); ++i) {
        const uvec2 actual = glm::min(glm::max(vec2(draws[i]), 0.0F) * float{kBinsPerAxis}, kBinsPerAxis - 1.0F);
        const uvec2 onGrid = uvec2(i % kGridSide, i / kGridSide) * kBinsPerAxis / kGridSide;
        bins[draws[i].x < 0 ? kFailed : actual.y * kBinsPerAxis + actual.x].x += i < count;
        bins[onGrid.y * kBinsPerAxis + onGrid.x].y += draws[i].z / 4;
        bins[kFailed].y -= draws[i].z / 4;
    }
    // The expected failure count is a difference of large sums, so it has its own tolerance.
    EXPECT_NEAR(bins[kFailed].x, bins[kFailed].y, 0.005 * static_cast<double>(count));
    bins.pop_back();

    dvec2 rare(0);
    double chiSquare = 0;
    double degreesOfFreedom = 0;
    const auto add = [&](const dvec2& bin) {
        chiSquare += (bin.x - bin.y) * (bin.x - bin.y) / std::max(bin.y, 5.0);
        ++degreesOfFreedom;
    };
    for (const dvec2& bin : bins) {
        if (bin.y < 5)
            rare += bin;
        else
            add(bin);
    }
    add(rare);
    // The Wilson-Hilferty transform makes the statistic approximately normal.
    return (std::cbrt(chiSquare / degreesOfFreedom) - 1 + 2 / (9 * degreesOfFreedom)) /
           std::sqrt(2 / (9 * degreesOfFreedom));
}

constexpr double kMaxZScore = 3.7; // A significance level of 1 in 10,000.

Scene createEmitterScene() {
    Scene scene;
    parity::addQuad(scene, {-1, -1, -1}, {2, 0, 0}, {0, 1.5, 0}, {.emissive = {1, 2, 3}});
    parity::addQuad(scene, {-1, 1, 1}, {1, 0, 0.2}, {0, -1, 0}, {.emissive = {9, 0, 0}});
    scene.instances.push_back({1, glm::scale(glm::translate(dmat4(1), {1, 1, 1}), {-0.4, 2, 1})});
    return scene;
}

Image createRandomPanorama() {
    Image image({16, 8});
    parity::Rng rng(5);
    for (vec4& texel : image.pixels)
        texel = vec4(glm::pow(rng.within({dvec3(0), dvec3(2)}), dvec3(6)), 1);
    return image;
}

class Sampling : public GpuTest {
protected:
    std::vector<vec4> drawSamples(const SamplerParameters& parameters) {
        const TraceScene scene(device, createEmitterScene());
        const TracePanorama panorama(device, createRandomPanorama());
        std::vector constants = scene.constants();
        constants.push_back({"kHasPanorama", 1});
        const rhi::Buffer frame =
            device.createBuffer({.name = "frame", .size = sizeof(gpu::PathFrame) + sizeof(gpu::SampleBatch)});
        const rhi::Buffer draws = device.createBuffer({.name = "draws", .size = sizeof(vec4) * kGridSide * kGridSide});
        commands.write(frame, gpu::PathFrame{.panoramaCells = panorama.cells()});
        commands.dispatch(device.createPipeline({.compute = &spirv::draw_samples_comp, .constants = constants}),
                          scene.bindings() + panorama.bindings() +
                              rhi::Bindings{{"PathUniforms", frame}, {"Draws", draws}},
                          kGridSide * kGridSide, parameters);
        return device.read<vec4>(draws, size_t{kGridSide} * kGridSide);
    }

    void expectMatchesOwnPdf(const SamplerParameters& parameters) {
        const std::vector<vec4> draws = drawSamples(parameters);
        EXPECT_LT(computeChiSquareZScore(draws), kMaxZScore);
        EXPECT_LT(std::ranges::count_if(draws, [](const vec4& sample) { return !(std::abs(sample.w) < 0.01F); }),
                  draws.size() / 1000);
    }

    /// `pdf` is defined on [-1, 1]^2.
    double computeZScoreAgainstPdf(const SamplerParameters& parameters, const std::function<double(dvec2)>& pdf) {
        std::vector<vec4> draws = drawSamples(parameters);
        for (uint32_t i = 0; i < draws.size(); ++i)
            draws[i].z = static_cast<float>(
                4 * pdf((dvec2(uvec2(i % kGridSide, i / kGridSide)) + 0.5) * (2.0 / kGridSide) - 1.0));
        return computeChiSquareZScore(draws);
    }
};

TEST_P(Sampling, BsdfSamplesMatchPdf) {
    const std::map<std::string, SamplerParameters> materials{
        {"plastic", {.toEye = {1, 0.3, 1}, .roughness = 0.5F}},
        {"metal, grazing", {.toEye = {1, 0, 0.2}, .metallic = 1, .roughness = 0.6F}},
        {"translucent", {.toEye = {0, 1, -1}, .translucency = 0.6F}},
        {"thin glass", {.toEye = {1, 1, 1}, .roughness = 0.5F, .transmission = 1}},
        {"into glass", {.toEye = {2, 0, 1}, .roughness = 0.7F, .transmission = 1, .ior = 1.5F}},
        {"out of glass", {.toEye = {1, 0, -1.2}, .roughness = 0.6F, .transmission = 1, .ior = 1.5F}},
        {"all lobes", {{1, 2, 1}, Sampler::Bsdf, 0.3F, 0.7F, 0.5F, 0.5F, 2}}};
    for (const auto& [name, material] : materials) {
        SCOPED_TRACE(name);
        expectMatchesOwnPdf(material);
    }
}

TEST_P(Sampling, LightSamplesMatchPdf) {
    expectMatchesOwnPdf({.sampler = Sampler::Panorama});
    expectMatchesOwnPdf({.sampler = Sampler::Emitters});
}

TEST_P(Sampling, FilterAndApertureSamplesMatchPdf) {
    const auto gaussian = [](double sigma) {
        return [=](dvec2 p) {
            return (glm::length(p) < 1) * std::exp(-glm::dot(p, p) / (2 * sigma * sigma)) / (2 * kPi * sigma * sigma);
        };
    };
    EXPECT_LT(computeZScoreAgainstPdf({.sampler = Sampler::Gaussian}, gaussian(0.25)), kMaxZScore);
    EXPECT_GT(computeZScoreAgainstPdf({.sampler = Sampler::Gaussian}, gaussian(0.26)), kMaxZScore)
        << "the test is too weak";
    EXPECT_LT(
        computeZScoreAgainstPdf({.sampler = Sampler::Aperture}, [](dvec2 p) { return (glm::length(p) < 1) / kPi; }),
        kMaxZScore);
    const auto triangle = [](dvec2 p) {
        return (p.y < 0.5 && std::abs(p.x) * std::sqrt(3) < p.y + 1) / (0.75 * std::sqrt(3));
    };
    EXPECT_LT(computeZScoreAgainstPdf({.sampler = Sampler::Aperture, .blades = 3}, triangle), kMaxZScore);
}

TEST_P(Sampling, AlignedBlocksOf256SobolPointsAreStratified) {
    const std::vector<vec4> draws = drawSamples({.sampler = Sampler::Sobol});
    for (const size_t first : {0, 256, 70'144}) {
        for (uint32_t columnCount = 1; columnCount <= 256; columnCount *= 2) {
            std::set<uint32_t> cells;
            for (size_t i = first; i < first + 256; ++i) {
                const uvec2 cell = vec2(draws[i]) * vec2(uvec2(columnCount, 256 / columnCount));
                cells.insert(cell.y * columnCount + cell.x);
            }
            EXPECT_EQ(cells.size(), 256) << first << ", " << columnCount;
        }
    }
}

ON_EVERY_API(Sampling);

} // namespace
} // namespace myriad::test
