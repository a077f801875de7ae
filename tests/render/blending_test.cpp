#include "parity/reference.h"
#include "support/rendering.h"

namespace myriad::test {
namespace {

/// Squares that fill the image, one behind another, in front of a sky.
class Blending : public RenderTest {
protected:
    static constexpr vec3 kSky{0.2, 0.4, 0.8};

    void addLayer(double z, const Material& material) {
        parity::addQuad(scene, {-1, -1, z}, {2, 0, 0}, {0, 2, 0}, material);
    }

    static Material createBlendedMaterial(const vec4& color) {
        return {.baseColor = color, .doubleSided = true, .blended = true, .unlit = true};
    }

    static vec3 compositeOver(const vec4& front, const vec3& back) { return glm::mix(back, vec3(front), front.a); }

    vec3 renderView(const std::string& arguments = "") {
        return render(scene, "--size 3x3 --eye 0,0,5 --target 0,0,0 --fov 5 --environment 0.2,0.4,0.8 " + arguments)
            .image.at(1, 1);
    }

    Scene scene;
    const vec4 red{1, 0, 0, 0.5}, green{0, 1, 0, 0.25}, blue{0, 0, 1, 0.75};
};

TEST_P(Blending, SortsBackToFrontRegardlessOfSceneOrder) {
    addLayer(0, createBlendedMaterial(green));
    addLayer(1, createBlendedMaterial(red));
    addLayer(-1, createBlendedMaterial(blue));
    for (const char* arguments : {"", "--ortho 1", "--msaa 4"})
        EXPECT_TRUE(
            isNear(renderView(arguments), compositeOver(red, compositeOver(green, compositeOver(blue, kSky))), 0.002))
            << arguments;
    EXPECT_TRUE(
        isNear(renderView("--eye 0,0,-5"), compositeOver(blue, compositeOver(green, compositeOver(red, kSky))), 0.002));
}

TEST_P(Blending, SortsTheInstancesOfOneMeshAmongOthers) {
    addLayer(1, createBlendedMaterial(red));
    addLayer(0, createBlendedMaterial(green));
    scene.instances.emplace_back(scene.instances[0]).worldFromMesh[3].z = -1;
    EXPECT_TRUE(isNear(renderView(), compositeOver(red, compositeOver(green, compositeOver(red, kSky))), 0.002));
}

TEST_P(Blending, DrawsTheFarSideOfAMeshFirstEvenWhenMirrored) {
    addLayer(0, createBlendedMaterial({1, 1, 1, 1}));
    Mesh& shell = scene.meshes[0];
    for (size_t i = 0; i < 4; ++i)
        shell.vertices.emplace_back(shell.vertices[i]).position.z = -1;
    shell.indices.insert(shell.indices.end(), {4, 7, 5, 4, 6, 7});
    shell.colors = {red, red, red, red, blue, blue, blue, blue};
    EXPECT_TRUE(isNear(renderView(), compositeOver(red, compositeOver(blue, kSky)), 0.002));
    scene.instances[0].worldFromMesh[2].z = -1;
    EXPECT_TRUE(isNear(renderView(), compositeOver(blue, compositeOver(red, kSky)), 0.002));
}

TEST_P(Blending, IsOccludedByOpaqueSurfacesAndAlphaOne) {
    addLayer(1, createBlendedMaterial(red));
    addLayer(0, createBlendedMaterial({0, 1, 0, 1}));
    addLayer(-1, createBlendedMaterial(blue));
    EXPECT_TRUE(isNear(renderView(), compositeOver(red, {0, 1, 0}), 0.002));
    scene.materials[1].blended = false;
    EXPECT_TRUE(isNear(renderView(), compositeOver(red, {0, 1, 0}), 0.002));
}

TEST_P(Blending, LitLayersAddUpOverSeveralBatchesOfLights) {
    const Material back{.emissive = {0.1, 0.2, 0}};
    const Material glass{.baseColor = {0.9, 0.5, 0.7, 1}, .roughness = 0.7F, .transmission = 0.5F};
    const Material front{.baseColor = {0.2, 0.8, 0.4, 0.25}, .emissive = {0.4, 0, 0}, .blended = true};
    addLayer(-0.5, back);
    addLayer(0, glass);
    addLayer(0.5, front);
    // A batch holds 16,384 lights. All but the first and the last are out of range.
    scene.lights.assign(17'000, {.position = {30, 0, 0}, .range = 1});
    scene.lights.front() = {.position = {1, 0, 2}, .intensity = {6, 3, 0}, .range = 9};
    scene.lights.back() = {.position = {0, -1, 2}, .intensity = {0, 3, 6}, .range = 9};

    const auto computeLayerRadiance = [&](const Material& material, double z) {
        return vec3(parity::computeRadiance(scene, material, {0, 0, z}, {0, 0, 1}, {0, 0, 1}));
    };
    const vec3 throughGlass =
        computeLayerRadiance(glass, 0) + computeLayerRadiance(back, -0.5) * vec3(glass.baseColor) * 0.96F * 0.5F;
    for (const char* assign : {"brute", "clipmap"})
        EXPECT_TRUE(isNear(renderView(std::string("--environment none --assign ") + assign),
                           compositeOver(vec4(computeLayerRadiance(front, 0.5), 0.25), throughGlass), 0.003))
            << assign;
}

TEST_P(Blending, SurfacesInFrontOfTheSkyMatchBrute) {
    scene = parity::createShowroom();
    EXPECT_TRUE(matchesBrute(scene, "--lights 1k --workload mixed"));
    EXPECT_TRUE(matchesBrute(scene, "--lights 1k --ortho 5"));

    // Without an opaque surface, the depth buffer marks no cell.
    std::erase_if(scene.instances, [](const Instance& instance) { return instance.mesh > 3 || instance.mesh == 0; });
    EXPECT_TRUE(matchesBrute(scene, "--lights 1k"));
    EXPECT_TRUE(matchesBrute(scene, "--lights 1k --msaa 4"));
}

ON_EVERY_API(Blending);

} // namespace
} // namespace myriad::test
