// Tests materials and punctual lights against forward+ where it supports them, and otherwise against formulas.
#include "fixture.h"
#include "parity/reference.h"

#include <algorithm>

namespace myriad::test {
namespace {

using TracedSurface = TraceTest;

/// Creates nine coplanar tiles, so that no light is occluded. One more material enables the remaining features that
/// this file uses, so that its scenes share pipelines.
Scene createTiles() {
    Scene scene;
    parity::Rng rng(2);
    for (const uvec2 size : {uvec2(3, 2), uvec2(70, 33)}) {
        ByteImage& image = scene.images.emplace_back(size);
        for (glm::u8vec4& texel : image.pixels)
            texel = dvec4(rng.within({{60, 60, 160}, {200, 200, 255}}), rng.between(0, 255));
    }
    const Map mirrored{
        .wrapU = Map::Wrap::Mirror, .wrapV = Map::Wrap::Clamp, .transform = glm::mat3x2(2, 1, -1, 2, 0.25, -0.7)};
    const Map paged{.image = 1, .mipmapped = false, .transform = glm::mat3x2(0.3, 0, 0, 0.3, 0.8, 0.8)};
    const std::vector<Material> materials{
        {.roughness = 0.5F, .baseColorMap = mirrored},
        {.metallic = 1, .baseColorMap = paged, .metallicRoughnessMap = Map()},
        {.roughness = 0.4F, .normalScale = 1.5F, .normalMap = Map()},
        {.roughness = 0.3F, .ior = 2, .specularMap = Map(), .specularColorMap = mirrored},
        {.alphaCutoff = 0.5F, .unlit = true, .baseColorMap = Map{.nearest = true}},
        {.emissive = {0.2, 0.1, 0.3}, .emissiveMap = Map{.uvSet = 1}},
        {.roughness = 0, .transmission = 0.5F, .transmissionMap = Map()},
        {.normalMap = Map()},
        {.baseColor = {0.9, 0.5, 0.2, 1}, .metallic = 0.5F, .roughness = 0.6F}};
    for (int i = 0; i < 9; ++i)
        parity::addQuad(scene, dvec3(ivec3(i % 3, i / 3, 0)) - dvec3(1.5, 1.5, 0), {1, 0, 0}, {0, 1, 0}, materials[i]);
    scene.meshes[5].secondUvs = {{0, 1}, {0, 0}, {2, 1}, {2, 0}};
    for (Vertex& vertex : scene.meshes[7].vertices)
        vertex.tangent = vec4(0);
    scene.meshes[8].colors = {{1, 0.3, 0.3, 1}, {0.3, 1, 0.3, 1}, {0.3, 0.3, 1, 1}, vec4(1)};
    scene.instances[2].worldFromMesh = glm::scale(glm::translate(dmat4(1), {1.5, -1.5, 0}), {-1, 1, 1});
    scene.materials.push_back({.baseColorPattern = Pattern()});
    scene.lights = {{.position = {0.2, 0.3, 1.5}, .intensity = {3, 4, 5}, .range = 4}};
    scene.cameras.emplace_back(Camera{.eye = {0.4, -0.9, 3}}).lookAt(dvec3(0));
    return scene;
}

/// Creates a square from -1 to 1, plus a copy of `createTiles()` that is out of view and does not light it.
Scene createSquareScene(const Material& material) {
    Scene scene = transformScene(createTiles(), glm::translate(dmat4(1), {9, 0, 0}));
    scene.lights[0].position.x = 100;
    parity::addQuad(scene, {-1, 1, 0}, {2, 0, 0}, {0, -2, 0}, material);
    std::ranges::reverse(scene.meshes.back().indices);
    for (Vertex& vertex : scene.meshes.back().vertices)
        vertex.normal = {0, 0, 1};
    return scene;
}

constexpr PathTracerDesc kDirect{.size = {64, 64}, .bounces = 0, .filter = PixelFilter::Point};

TEST_P(TracedSurface, DirectLightEqualsForwardInEveryPixel) {
    const Scene scene = createTiles();
    const ImageDifference difference = compareImages(trace(scene, {.camera = scene.cameras[0]}, kDirect, 1),
                                                     render(scene, "--assign brute --size 64x64").image);
    fmt::print("one light: mean error {:.2f}%\n", 100 * difference.meanError);
    EXPECT_LT(difference.meanError, 0.01);
    EXPECT_LT(difference.blockError, 0.01);
}

TEST_P(TracedSurface, ManyLightsAndBlendingConvergeOnForward) {
    Scene scene = createTiles();
    scene.lights = parity::createRandomLights(100, {{-2, -2, -0.2}, {2, 2, 1}}, {0.5, 2});
    scene.directionalLights = {{.direction = {1, 1, -1}, .illuminance = {0.5, 0.3, 0.1}}, {.direction = {0, -1, -2}}};
    scene.materials[0].blended = true;
    scene.materials[6].roughness = 1;
    scene.materials[6].transmission = 0;
    scene.materials.push_back({.transmission = 1});
    const Image traced = trace(scene, {.camera = scene.cameras[0]}, {uvec2(32), 0, PixelFilter::Point}, 512);
    const ImageDifference difference = compareImages(traced, render(scene, "--assign brute --size 32x32").image);
    fmt::print("100 lights: worst block {:.2f}%, energy {:.2f}%\n", 100 * difference.blockError,
               100 * difference.energyError);
    EXPECT_LT(difference.blockError, 0.01);
    EXPECT_LT(std::abs(difference.energyError), 0.002);
}

TEST_P(TracedSurface, DenoiserGuidesMatchForward) {
    Scene scene = createTiles();
    const TraceScene traced(device, scene);
    LightPool lights(device, {.capacity = 1});
    lights.add(scene.lights[0]);
    PathTracer tracer(device, traced, lights, kDirect);
    tracer.restart({.camera = scene.cameras[0]});
    tracer.addSamples(2);
    Image guide = device.read(tracer.normalAndDistance());
    EXPECT_LT(
        compareImages(device.read(tracer.albedo()), render(scene, "--assign brute --size 64x64 --show albedo").image)
            .meanError,
        0.01);
    EXPECT_LT(compareImages(guide, render(scene, "--assign brute --size 64x64 --show normal").image).meanError, 0.01);
    for (vec4& pixel : guide.pixels)
        pixel = vec4(pixel.w);
    EXPECT_LT(compareImages(guide, render(scene, "--assign brute --size 64x64 --show depth").image).meanError, 0.002);
}

TEST_P(TracedSurface, PointLightHighlightInMirrorMatchesFormula) {
    Scene scene = createSquareScene({.metallic = 1, .roughness = 0});
    scene.lights = {{.position = {0.003, 0, 1}, .range = 9}};
    const dvec3 expected =
        parity::computeRadiance(scene, {.metallic = 1, .roughness = 0.06F}, dvec3(0), {0, 0, 1}, {0, 0, 1});
    EXPECT_TRUE(isNear(computeMean(trace(scene, {.camera = createOrthoCamera(1e-6)}, kDirect, 1)) / vec3(expected),
                       vec3(1), 0.03));
}

TEST_P(TracedSurface, DiffuseTransmissionPassesBacklight) {
    Scene scene =
        createSquareScene({.specular = 0, .diffuseTransmission = 0.5F, .diffuseTransmissionColor = {1, 0.5, 0.25}});
    scene.lights = {{.position = {0, 0, -1}, .intensity = vec3(2 * kPi), .range = 99}};
    EXPECT_TRUE(
        isNear(computeMean(trace(scene, {.camera = createOrthoCamera(0.01)}, kDirect, 1)), {1, 0.5, 0.25}, 0.002));
}

TEST_P(TracedSurface, ShadowRaysHandleTransmissionAlphaAndBackFaces) {
    const auto measureBehind = [&](const Material& occluder) {
        Scene scene = createSquareScene(createLambertian(vec3(1)));
        scene.directionalLights = {{.direction = {0, 0, -1}, .illuminance = vec3(kPi)}};
        parity::addQuad(scene, {-1, -1, 6}, {2, 0, 0}, {0, 2, 0}, occluder);
        return computeMean(trace(scene, {.camera = createOrthoCamera(2)}, kDirect, 4));
    };
    EXPECT_TRUE(isNear(measureBehind({.baseColor = {1, 0.5, 0, 1}, .roughness = 0, .transmission = 1}), {0.96, 0.48, 0},
                       0.002));
    EXPECT_TRUE(isNear(measureBehind({.baseColor = {1, 1, 1, 0.25}, .blended = true}), vec3(0.75)));
    EXPECT_TRUE(isNear(measureBehind({.baseColor = {1, 1, 1, 0.25}, .alphaCutoff = 0.3F}), vec3(1), 0.002));
    EXPECT_TRUE(isNear(measureBehind({}), vec3(0), 1e-6));
}

TEST_P(TracedSurface, PatternsColourASurface) {
    const auto renderImage = [&](const Pattern& pattern) {
        return trace(createSquareScene({.unlit = true, .baseColorPattern = pattern}), {.camera = createOrthoCamera(2)},
                     kDirect, 1);
    };
    const Image checker = renderImage({.scale = 4, .colors = {vec3(1, 0, 0), vec3(0, 0, 1)}});
    for (uint32_t i = 0; i < 64 * 64; ++i)
        ASSERT_EQ(checker.pixels[i].b, (i % 64 / 16 + i / 64 / 16) % 2) << i;

    // The set's area is 1.507, in a square of area 9. A few points outside it do not escape within the iteration limit.
    const Image set = renderImage({Pattern::Kind::Mandelbrot});
    EXPECT_NEAR(static_cast<double>(std::ranges::count(set.pixels, vec4(1))) * 9 / (64 * 64), 1.57, 0.07);

    const Image noise = renderImage({Pattern::Kind::Noise, 16});
    EXPECT_NEAR(computeMean(noise).r, 0.5, 0.03);
    EXPECT_GT(compareImages(noise, Image(noise.size, vec4(0.5))).meanError, 0.15);
}

TEST_P(TracedSurface, BumpPatternPerturbsNormalByItsGradient) {
    const Pattern heightPattern{.kind = Pattern::Kind::Noise, .scale = 0.25F, .height = 0.3F};
    const Image heights = trace(createSquareScene({.unlit = true, .baseColorPattern = heightPattern}),
                                {.camera = createOrthoCamera(2)}, kDirect, 1);
    Scene scene = createSquareScene({.specular = 0, .normalPattern = heightPattern});
    const vec3 toSun = glm::normalize(vec3(1, 2, 2));
    scene.directionalLights = {{.direction = -toSun, .illuminance = vec3(kPi)}};
    const Image lit = trace(scene, {.camera = createOrthoCamera(2)}, kDirect, 1);
    for (uint32_t at = 1; at < 63; ++at) {
        const vec2 rise(heights.at(at + 1, at).r - heights.at(at - 1, at).r,
                        heights.at(at, at - 1).r - heights.at(at, at + 1).r);
        const vec3 normal = glm::normalize(vec3(-rise * heightPattern.height / (2 * heightPattern.scale / 64), 1));
        ASSERT_NEAR(lit.at(at, at).r, glm::dot(normal, toSun), 0.01) << at;
    }
}

ON_EVERY_API(TracedSurface);

} // namespace
} // namespace myriad::test
