#include "parity/cases.h"
#include "parity/inputs.h"
#include "parity/reference.h"
#include "spirv.h"

#include <myriad/lighting/light_sampler.h>

namespace myriad::parity {

Outcome runSamplerCase(rhi::Device& device, const std::vector<Light>& lights, const Bounds& box) {
    constexpr uvec2 kPoints(32, 32);
    constexpr uint32_t kSamples = 256;
    constexpr uint32_t kSamplesPerDispatch = 32;
    LightPool pool(device, {.capacity = lights.size(), .origin = originNear(box)});
    for (const Light& light : lights)
        pool.add(light);
    LightSampler sampler(device, pool);
    sampler.build();

    Outcome outcome{.actual = {.image = Image(kPoints)}, .expected = {.image = Image(kPoints)}, .tolerance = 0.04};
    std::vector<vec4> points;
    Rng rng(2);
    for (vec4& expected : outcome.expected.image.pixels) {
        const dvec3 point = pool.origin() + dvec3(points.emplace_back(rng.within(box) - pool.origin(), 1));
        for (const Light& light : lights)
            if (light.position.y > point.y)
                expected += vec4(computeIlluminance(light, point), 0);
    }

    const rhi::Buffer pointBuffer = device.createBuffer("points", points);
    const rhi::Buffer sums = device.createBuffer("sums", outcome.actual.image.pixels);
    const rhi::Pipeline kernel = device.createPipeline({.compute = &spirv::sample_lights_comp});
    for (uint32_t first = 0; first < kSamples; first += kSamplesPerDispatch)
        device.commands().dispatch(kernel, sampler.bindings() + rhi::Bindings{{"Points", pointBuffer}, {"Sums", sums}},
                                   kPoints.x * kPoints.y, uvec2(first, kSamplesPerDispatch));
    outcome.actual.image.pixels = device.read<vec4>(sums, points.size());
    for (vec4& pixel : outcome.actual.image.pixels)
        pixel = vec4(vec3(pixel) / static_cast<float>(kSamples), 1);
    return outcome;
}

} // namespace myriad::parity
