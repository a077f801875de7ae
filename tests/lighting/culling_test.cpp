#include "parity/inputs.h"
#include "parity/reference.h"
#include "spirv.h"
#include "support/gpu.h"

#include <myriad/lighting/light_pool.h>

#include <algorithm>

namespace myriad::test {
namespace {

class Culling : public GpuTest {};

/// Returns whether `light` illuminates any of 7 x 7 x 7 points of `box`, or its point nearest to the light or to the
/// light's axis.
bool illuminatesAnySample(const Light& light, const Bounds& box) {
    std::vector<dvec3> samples(343);
    for (int i = 0; i < std::ssize(samples); ++i)
        samples[i] = box.min + box.size() * dvec3(ivec3(i, i / 7, i / 49) % 7) / 6.0;
    for (int step = 0; step <= 32; ++step) {
        const dvec3 onAxis = light.position + dvec3(glm::normalize(light.direction) * light.range) * (step / 32.0);
        samples.push_back(glm::clamp(onAxis, box.min, box.max));
    }
    return std::ranges::any_of(samples,
                               [&](const dvec3& point) { return parity::computeIlluminance(light, point).r > 0; });
}

TEST_P(Culling, HasNoFalseNegativesAndFewFalsePositives) {
    constexpr uint32_t kCount = 8000;
    constexpr std::array kEdgeAngles{0.5F, 1.0F, 89.0F, 90.0F, 91.0F, 179.0F, 179.9F};
    std::vector<Light> lights = parity::createRandomLights(kCount, {dvec3(-2), dvec3(2)}, {0.5, 6});
    LightPool pool(device, {.capacity = kCount});
    parity::Rng rng(5);
    std::vector<vec4> boxes;
    for (uint32_t i = 0; i < kCount; ++i) {
        if (i % 4 == 0)
            lights[i].outerDegrees = kEdgeAngles[i % kEdgeAngles.size()];
        lights[i].innerDegrees = 0;
        pool.add(lights[i]);
        boxes.emplace_back(rng.within({dvec3(-1), dvec3(1)}), 0);
        boxes.emplace_back(rng.within({dvec3(0), dvec3(1)}) * std::pow(rng.between(0.1, 1.1), 2), 0);
    }
    pool.flush();
    const rhi::Buffer boxBuffer = device.createBuffer("boxes", boxes);
    const rhi::Buffer resultBuffer = device.createBuffer({"results", kCount * sizeof(uint32_t)});
    commands.dispatch(device.createPipeline({.compute = &spirv::cull_comp}),
                      pool.bindings() + rhi::Bindings{{"Boxes", boxBuffer}, {"Results", resultBuffer}}, kCount);
    const std::vector<uint32_t> results = device.read<uint32_t>(resultBuffer, kCount);

    uint32_t intersectingCount = 0;
    uint32_t falsePositiveCount = 0;
    for (size_t i = 0; i < kCount; ++i) {
        const bool intersects =
            illuminatesAnySample(lights[i], {boxes[2 * i] - boxes[2 * i + 1], boxes[2 * i] + boxes[2 * i + 1]});
        ASSERT_TRUE(results[i] || !intersects) << "light " << i;
        intersectingCount += intersects;
        falsePositiveCount += results[i] && !intersects;
    }
    EXPECT_GT(intersectingCount, kCount / 5);
    EXPECT_LT(falsePositiveCount, (kCount - intersectingCount) / 10);
}

ON_EVERY_API(Culling);

} // namespace
} // namespace myriad::test
