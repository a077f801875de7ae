#include "spirv.h"
#include "support/rendering.h"

#include <algorithm>
#include <numeric>

namespace myriad::test {
namespace {

class Workloads : public GpuTest {
protected:
    static constexpr uint32_t kCount = 20'000;

    template <class T = vec4>
    std::vector<T> generateLights(WorkloadKind kind, double time = 0, uint32_t seed = 1,
                                  const char* block = "LightSpheres") {
        LightPool pool(device, {.capacity = kCount});
        Workload(device, pool, scene, {kind, kCount, seed}).move(time);
        const rhi::Bindings bindings = pool.bindings();
        const rhi::Buffer copy = device.createBuffer({"copy", kCount * sizeof(T)});
        rhi::Binding source = *std::ranges::find(bindings.all(), block, &rhi::Binding::name);
        source.name = "Source";
        commands.dispatch(device.createPipeline({.compute = &spirv::copy_comp}), {source, {"Target", copy}}, kCount);
        return device.read<T>(copy, kCount);
    }

    Scene scene = createRoom();
    Bounds bounds = scene.bounds();
};

double measureMeanOverlap(const std::vector<vec4>& spheres, const Bounds& box) {
    parity::Rng rng(1);
    double overlapCount = 0;
    for (int i = 0; i < 500; ++i) {
        const vec3 point = rng.within(box);
        overlapCount += static_cast<double>(
            std::ranges::count_if(spheres, [&](const vec4& s) { return glm::distance(vec3(s), point) < s.w; }));
    }
    return overlapCount / 500;
}

TEST_P(Workloads, HaveTheSpecifiedMeanOverlap) {
    const Bounds inner{bounds.min + 1.5, bounds.max - 1.5};
    for (const double time : {0.0, 1000.0}) {
        EXPECT_NEAR(measureMeanOverlap(generateLights(WorkloadKind::Uniform, time), inner), 16, 1);
        EXPECT_NEAR(measureMeanOverlap(generateLights(WorkloadKind::Crowd, time), inner), 1024, 50);
    }
    EXPECT_EQ(measureMeanOverlap(generateLights(WorkloadKind::Flood), bounds), kCount);
}

TEST_P(Workloads, MixedRangesHaveAHeavyTail) {
    const float range = generateLights(WorkloadKind::Uniform)[0].w;
    const std::vector<vec4> spheres = generateLights(WorkloadKind::Mixed);
    for (const double factor : {1.5, 2.0, 4.0}) {
        const auto larger = std::ranges::count_if(spheres, [&](vec4 s) { return s.w > factor * range / 2.25; });
        const double expected = kCount / std::pow(factor, 3);
        EXPECT_NEAR(larger, expected, 4 * std::sqrt(expected));
    }
}

TEST_P(Workloads, SurfaceLightsAreDistributedByArea) {
    scene = {};
    parity::addQuad(scene, {0, 0, 0}, {3, 0, 0}, {0, 0, -3});
    parity::addQuad(scene, {0, 5, 0}, {1, 0, 0}, {0, 0, -1});
    const std::vector<vec4> spheres = generateLights(WorkloadKind::Surface, 7);
    EXPECT_NEAR(kCount * kPi * spheres[0].w * spheres[0].w, 16 * 10, 0.01);
    EXPECT_TRUE(
        std::ranges::all_of(spheres, [](vec4 s) { return std::min(std::abs(s.y), std::abs(s.y - 5)) <= s.w / 2; }));
    EXPECT_NEAR(std::ranges::count_if(spheres, [](vec4 s) { return s.y > 2; }), kCount * 0.1, 170);
}

TEST_P(Workloads, PositionsDependOnTimeAndSeed) {
    for (const WorkloadKind kind : {WorkloadKind::Uniform, WorkloadKind::Surface}) {
        const std::vector<vec4> start = generateLights(kind);
        const auto countSame = [&](const std::vector<vec4>& other) {
            return std::transform_reduce(start.begin(), start.end(), other.begin(), 0U, std::plus(), std::equal_to());
        };
        EXPECT_EQ(countSame(generateLights(kind)), kCount);
        EXPECT_EQ(countSame(generateLights(kind, 1.0 / 60)), 0);
        EXPECT_EQ(countSame(generateLights(kind, 0, 2)), 0);
    }
}

TEST_P(Workloads, HalfAreSpotsFrom15To135Degrees) {
    std::vector<double> angles;
    for (const uvec4 emission : generateLights<uvec4>(WorkloadKind::Uniform, 0, 1, "LightEmissions"))
        if (emission.w != ~0U)
            angles.push_back(glm::degrees(2 * std::asin(glm::unpackUnorm2x16(emission.w).y)));
    ASSERT_EQ(angles.size(), kCount / 2);
    std::ranges::sort(angles);
    EXPECT_NEAR(angles.front(), 15, 0.1);
    EXPECT_NEAR(angles[angles.size() / 2], 75, 2);
    EXPECT_NEAR(angles.back(), 135, 0.1);
}

ON_EVERY_API(Workloads);

} // namespace
} // namespace myriad::test
