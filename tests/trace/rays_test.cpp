#include "fixture.h"
#include "standard_rays.h"

#include <myriad/scene/load.h>

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>

#include <algorithm>
#endif

namespace myriad::test {
namespace {

/// Every instance's triangles in the world, under Embree's robust traversal.
class Embree {
public:
    Embree(const Scene& scene, const dvec3& origin) {
        rtcSetSceneFlags(scene_.get(), RTC_SCENE_FLAG_ROBUST);
        for (const auto& [index, worldFromMesh] : scene.instances) {
            const Mesh& mesh = scene.meshes[index];
            RTCGeometry geometry = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_TRIANGLE);
            auto* positions = static_cast<vec3*>(rtcSetNewGeometryBuffer(
                geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof(vec3), mesh.vertices.size()));
            for (const Vertex& vertex : mesh.vertices)
                *positions++ = dvec3(worldFromMesh * dvec4(vertex.position, 1)) - origin;
            std::ranges::copy(mesh.indices, static_cast<uint32_t*>(rtcSetNewGeometryBuffer(
                                                geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, sizeof(uvec3),
                                                mesh.indices.size() / 3)));
            rtcCommitGeometry(geometry);
            rtcAttachGeometry(scene_.get(), geometry);
            rtcReleaseGeometry(geometry);
        }
        rtcCommitScene(scene_.get());
    }

    /// Returns the hit distance, or `ray.limit` on a miss.
    float intersect(const gpu::Ray& ray) const {
        RTCRayHit query{{ray.origin.x, ray.origin.y, ray.origin.z, 0, ray.direction.x, ray.direction.y, ray.direction.z,
                         0, ray.limit, ~0U}};
#if RTC_VERSION_MAJOR >= 4
        rtcIntersect1(scene_.get(), &query);
#else
        RTCIntersectContext context;
        rtcInitIntersectContext(&context);
        rtcIntersect1(scene_.get(), &context, &query);
#endif
        return query.ray.tfar;
    }

private:
    std::unique_ptr<RTCDeviceTy, void (*)(RTCDevice)> device_{rtcNewDevice(nullptr), rtcReleaseDevice};
    std::unique_ptr<RTCSceneTy, void (*)(RTCScene)> scene_{rtcNewScene(device_.get()), rtcReleaseScene};
};

bool isHit(const gpu::RayAnswer& answer) {
    return answer.triangle != gpu::kNone;
}

class Rays : public GpuTest {
protected:
    std::vector<gpu::RayAnswer> cast(const Scene& scene, std::span<const gpu::Ray> rays) {
        const TraceScene traced(device, scene);
        return RayCaster(device, traced).cast(rays);
    }

    /// The standard rays must end where Embree's do, to a hundred-thousandth of the scene's size.
    BvhStats expectHitsMatchEmbree(const Scene& scene, const Camera& camera, uvec2 size, const TraceSceneDesc& desc) {
        const TraceScene traced(device, scene, desc);
        const Embree embree(scene, traced.origin());
        RayCaster caster(device, traced);
        const double tolerance = 1e-5 * scene.bounds().diagonal();
        std::vector<gpu::Ray> rays = app::generatePrimaryRays(camera, size, traced.origin());
        for (const char* kind : {"primary", "bounce"}) {
            const std::vector<gpu::RayAnswer> answers = caster.cast(rays);
            size_t differing = 0;
            for (size_t i = 0; i < rays.size(); ++i)
                differing += !(std::abs(answers[i].distance - embree.intersect(rays[i])) <= tolerance);
            fmt::print("{} of {} {} rays differ, in a BVH of {} MiB\n", differing, rays.size(), kind,
                       traced.stats().bytes >> 20U);
            EXPECT_LE(differing, rays.size() / 10'000);
            EXPECT_GT(std::ranges::count_if(answers, isHit), rays.size() / 10);
            rays = app::generateBounceRays(scene, traced, rays, answers);
        }
        return traced.stats();
    }
};

/// Returns rotated, scaled and mirrored spheres among long thin triangles, which cause spatial splits.
Scene createClutter() {
    Scene scene;
    parity::Rng rng(7);
    const Bounds room{dvec3(-5), dvec3(5)};
    addMesh(scene, createSphere(6), {});
    for (int i = 0; i < 200; ++i) {
        const dmat4 rotated =
            glm::rotate(glm::translate(dmat4(1), rng.within(room)), rng.between(0, 7), rng.within(room));
        scene.instances.push_back(
            {0, glm::scale(rotated, rng.within({dvec3(0.1), dvec3(0.9)}) * (i % 2 == 0 ? 1.0 : -1.0))});
        parity::addQuad(scene, rng.within(room), rng.within(room), rng.within(room) / 50.0);
    }
    return scene;
}

TEST_P(Rays, AgreeWithEmbreeOnSponza) {
    SKIP_WITHOUT_DATA("sponza");
    static const Scene sponza = [] {
        Scene scene = loadScene(getDataDirectory() / "sponza/Sponza.gltf");
        std::ranges::fill(scene.materials, Material());
        return scene;
    }();
    Camera nave{.eye = {-8.5, 1.7, -0.3}};
    nave.lookAt({10, 3, -0.3});
    expectHitsMatchEmbree(sponza, nave, {640, 360}, {.opaque = true});
}

TEST_P(Rays, AgreeWithEmbreeOnInstancesFromABufferAndFromATexture) {
    expectHitsMatchEmbree(createClutter(), {.eye = {0.3, 0.2, 9}}, {256, 256}, {});
    expectHitsMatchEmbree(createClutter(), {.eye = {0.3, 0.2, 9}}, {256, 256}, {.mostBufferBytes = 0});
}

TEST_P(Rays, AgreeWithEmbreeAfterEveryKindOfTlasUpdate) {
    Scene expected = createClutter();
    // The BVH starts in a buffer, and outgrows it.
    GpuScene scene(device);
    const SceneIds initial = scene.addScene(std::make_shared<const Scene>(expected));
    std::vector<InstanceId> ids = initial.instances;
    SceneBvh bvh(device, scene, {.mostBufferBytes = TraceScene(device, expected).stats().bytes + 30'000});
    TraceScene traced(device, bvh);
    parity::Rng rng(2);
    const std::vector<gpu::Ray> rays = app::generatePrimaryRays({.eye = {0.3, 0.2, 12}}, {96, 96}, traced.origin());
    for (int round = 0; round < 12; ++round) {
        // Rounds mostly add, then mostly move, and then mostly remove.
        for (int edit = 0; edit < 400; ++edit) {
            const uint32_t kind = rng.word() % 4 == 0 ? rng.word() % 3 : round / 4;
            const size_t index = rng.word() % ids.size();
            const dmat4 transform = glm::scale(glm::translate(dmat4(1), rng.within({dvec3(-6), dvec3(6)})), dvec3(0.2));
            if (kind == 0 || ids.size() == 1) {
                ids.push_back(scene.addInstance(initial.meshes[0], transform));
                expected.instances.push_back({0, transform});
            } else if (kind == 1) {
                scene.setTransform(ids[index], expected.instances[index].worldFromMesh = transform);
            } else {
                scene.removeInstance(std::exchange(ids[index], ids.back()));
                expected.instances[index] = expected.instances.back();
                ids.pop_back();
                expected.instances.pop_back();
            }
            if (rng.word() % 8 == 0)
                traced.update();
        }
        traced.update();
        const Embree embree(expected, traced.origin());
        const std::vector<gpu::RayAnswer> answers = RayCaster(device, traced).cast(rays);
        size_t differing = 0;
        for (size_t i = 0; i < rays.size(); ++i)
            differing += !(std::abs(answers[i].distance - embree.intersect(rays[i])) <= 3e-4);
        EXPECT_LE(differing, 1) << "in round " << round;
        EXPECT_GT(std::ranges::count_if(answers, isHit), 100);
    }
}

TEST_P(Rays, AgreeWithEmbreePastOneBinding) {
    constexpr uint32_t kSide = 1280;
    Mesh scales;
    parity::Rng rng(3);
    for (uint32_t i = 0; i < kSide * kSide; ++i) {
        const vec3 corner(uvec2(i % kSide, i / kSide), rng.between(0, 2));
        for (const vec3 step : {vec3(0), vec3(0.9, 0, 0.3), vec3(0, 0.9, -0.3)}) {
            scales.indices.push_back(scales.vertices.size());
            scales.vertices.push_back({corner + step - vec3(kSide, kSide, 0) / 2.0F});
        }
    }
    Scene scene;
    addMesh(scene, std::move(scales), {});
    EXPECT_GT(expectHitsMatchEmbree(scene, createOrthoCamera(1271.3), {256, 256}, {}).bytes,
              rhi::profile::kStorageBufferBytes);
}

TEST_P(Rays, AnyHitIsFoundExactlyWhereAClosestOneIs) {
    const TraceScene traced(device, createClutter());
    std::vector<gpu::Ray> rays = app::generatePrimaryRays({.eye = {0, 0, 9}}, {64, 64}, traced.origin());
    const std::vector<gpu::RayAnswer> closest = RayCaster(device, traced).cast(rays);
    for (size_t i = 0; i < rays.size(); ++i)
        rays[i].limit = closest[i].distance * (i % 2 == 0 ? 1.001F : 0.999F);
    const std::vector<gpu::RayAnswer> any = RayCaster(device, traced, RayCaster::Goal::AnyHit).cast(rays);
    for (size_t i = 0; i < rays.size(); ++i)
        ASSERT_EQ(isHit(any[i]), isHit(closest[i]) && i % 2 == 0) << i;
}

TEST_P(Rays, AreWatertightAtEdgesAndVertices) {
    const Mesh mesh = createSphere(16);
    for (const double scale : {1e-3, 1.0, 1e5}) {
        for (const bool instanced : {false, true}) {
            const dmat4 worldFromMesh = glm::rotate(glm::scale(dmat4(1), dvec3(scale)), 0.7, {1, 2, 3});
            Scene scene;
            addMesh(scene, mesh, {}, worldFromMesh);
            if (instanced)
                scene.instances.push_back({0, glm::translate(worldFromMesh, {3, 0, 0})});
            std::vector<gpu::Ray> rays;
            parity::Rng rng(1);
            for (size_t i = 0; i < mesh.vertices.size(); ++i) {
                const auto corner = [&](size_t at) {
                    return dvec3(worldFromMesh * dvec4(mesh.vertices[at].position, 1));
                };
                for (const dvec3& target :
                     {corner(i), glm::mix(corner(i), corner(i / 3 * 3 + (i + 1) % 3), rng.between(0, 1))}) {
                    const vec3 inside = rng.within({dvec3(-0.5), dvec3(0.5)}) * scale;
                    const vec3 distantOrigin = target * 1e3;
                    rays.push_back({inside, 1.01F, vec3(target) - inside});
                    rays.push_back({distantOrigin, 1.0005F, vec3(target) - distantOrigin});
                }
            }
            EXPECT_EQ(std::ranges::count_if(cast(scene, rays), isHit), rays.size()) << scale << ", " << instanced;
        }
    }
}

TEST_P(Rays, GoAlongAxesAndDiagonalsWithZerosOfEitherSign) {
    Scene scene;
    addMesh(scene, createCube(), {});
    std::vector<gpu::Ray> rays;
    for (const float sign : {1.0F, -1.0F})
        for (int i = 0; i < 27; ++i)
            if (i != 13)
                rays.push_back({vec3(0), gpu::kFar, sign * vec3(ivec3(i % 3, i / 3 % 3, i / 9) - 1)});
    rays.push_back({{1, 1, 2}, gpu::kFar, {0, -0.0F, -1}}); // Along an edge.
    for (const gpu::RayAnswer& answer : cast(scene, rays))
        EXPECT_FLOAT_EQ(answer.distance, 1);
}

TEST_P(Rays, MissWhenInvalidOrGeometryIsDegenerate) {
    constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
    constexpr float kInfinity = std::numeric_limits<float>::infinity();
    Scene scene;
    const std::vector<gpu::Ray> validRays{{vec3(0), gpu::kFar, {0, 0, 1}}};
    EXPECT_FALSE(isHit(cast(scene, validRays)[0]));
    addMesh(scene, createCube(), {}, glm::scale(dmat4(1), {0, 0, 1}));
    EXPECT_FALSE(isHit(cast(scene, validRays)[0]));

    addMesh(scene, createSphere(4), {});
    const std::vector<gpu::Ray> invalidRays{{vec3(0), gpu::kFar, vec3(0)},
                                            {vec3(0), gpu::kFar, {kNan, 0, 1}},
                                            {vec3(0), gpu::kFar, {kInfinity, 0, 1}},
                                            {{0, kNan, 0}, gpu::kFar, {0, 0, 1}},
                                            {vec3(0), kNan, {0, 0, 1}},
                                            {vec3(0), -1, {0, 0, 1}}};
    EXPECT_EQ(std::ranges::count_if(cast(scene, invalidRays), isHit), 0);
    EXPECT_TRUE(isHit(cast(scene, std::vector<gpu::Ray>{{vec3(0), kInfinity, {0, 0, 1}}})[0]));
}

TEST_P(Rays, HitOneOfThousandsOfCoincidentTriangles) {
    Scene scene;
    parity::addQuad(scene, {-1, -1, 0}, {2, 0, 0}, {0, 2, 0});
    for (int i = 0; i < 3000; ++i)
        scene.meshes[0].indices.insert(scene.meshes[0].indices.end(), {0, 1, 3});
    EXPECT_FLOAT_EQ(cast(scene, std::vector<gpu::Ray>{{{0.5, -0.5, 2}, gpu::kFar, {0, 0, -1}}})[0].distance, 2);
}

ON_EVERY_API(Rays);

} // namespace
} // namespace myriad::test
