#include "parity/reference.h"
#include "support/rendering.h"

namespace myriad::test {
namespace {

/// Looks straight at a square that fills an image of 8x8 pixels. Its texture's top left is at the bottom left.
class Materials : public RenderTest {
protected:
    Image draw(const Material& material, const std::string& arguments) {
        scene.meshes.clear();
        scene.instances.clear();
        scene.materials.clear();
        parity::addQuad(scene, {-1, -1, 0}, {2, 0, 0}, {0, 2, 0}, material);
        scene.instances[0].worldFromMesh = transform * scene.instances[0].worldFromMesh;
        return render(scene, "--size 8x8 --ortho 2 --eye 0,0,3 --target 0,0,0 " + arguments).image;
    }

    Map createMap(std::vector<glm::u8vec4> row) {
        ByteImage& image = scene.images.emplace_back(uvec2(row.size(), 1));
        image.pixels = std::move(row);
        return {.image = static_cast<uint32_t>(scene.images.size() - 1), .nearest = true};
    }

    Scene scene;
    dmat4 transform{1};
};

TEST_P(Materials, ColourMapsAreSrgbAndMultiplyTheirFactors) {
    const Map map = createMap({{188, 255, 0, 255}, {0, 0, 255, 255}});
    const Image albedo = draw({.baseColor = {1, 0.5, 1, 1}, .baseColorMap = map}, "--show albedo");
    EXPECT_TRUE(isNear(albedo.at(0, 0), {0.503, 0.5, 0}));
    EXPECT_TRUE(isNear(albedo.at(7, 0), {0, 0, 1}));
    EXPECT_TRUE(isNear(draw({.emissive = vec3(4), .emissiveMap = map}, "").at(0, 0), {2.012, 4, 0}));
}

TEST_P(Materials, MetalAndRoughnessComeFromBlueAndGreen) {
    scene.directionalLights = {{.direction = {0.3, 0, -1}}};
    const Image image = draw(
        {.baseColor = {1, 0.5, 0.2, 1}, .metallic = 1, .metallicRoughnessMap = createMap({{0, 153, 51, 255}})}, "");
    const Material plain{.baseColor = {1, 0.5, 0.2, 1}, .metallic = 0.2F, .roughness = 0.6F};
    EXPECT_TRUE(isNear(image.at(3, 3), parity::computeRadiance(scene, plain, dvec3(0), {0, 0, 1}, {0, 0, 1})));
}

TEST_P(Materials, OcclusionDimsOnlyTheEnvironment) {
    const Material occluded{.occlusionStrength = 0.5, .occlusionMap = createMap({{0, 0, 0, 255}})};
    EXPECT_TRUE(
        isNear(2.0F * draw(occluded, "--environment 1,1,1").at(3, 3), draw({}, "--environment 1,1,1").at(3, 3)));
    scene.directionalLights = {{.direction = {0, 0, -1}}};
    EXPECT_EQ(draw(occluded, "").at(3, 3), draw({}, "").at(3, 3));
}

TEST_P(Materials, NormalMapsFollowAMirroredTransform) {
    const Material bumpy{.normalMap = createMap({{204, 128, 230, 255}})};
    EXPECT_TRUE(isNear(draw(bumpy, "--show normal").at(3, 3), {0.6, 0, 0.8}));
    transform[0][0] = -1;
    EXPECT_TRUE(isNear(draw(bumpy, "--show normal").at(3, 3), {-0.6, 0, 0.8}));
}

TEST_P(Materials, NoLightComesFromBehindTheVertexNormal) {
    scene.directionalLights = {{.direction = {-1, 0, 0.1}}};
    scene.lights = {{.position = {3, 0, -0.3}, .range = 9}};
    EXPECT_EQ(computeEnergy(draw({.normalMap = createMap({{230, 128, 204, 255}})}, "")), 0);
}

TEST_P(Materials, BackFacesShowOnlyWhenDoubleSided) {
    transform = dmat4(glm::dmat3(-1, 0, 0, 0, 1, 0, 0, 0, -1));
    EXPECT_EQ(draw({}, "--show normal").at(3, 3), vec4(0));
    EXPECT_TRUE(isNear(draw({.doubleSided = true}, "--show normal").at(3, 3), {0, 0, 1}));
}

TEST_P(Materials, AlphaTestDiscardsFragments) {
    const Image depth = draw(
        {.alphaCutoff = 0.5, .baseColorMap = createMap({{255, 255, 255, 100}, {255, 255, 255, 150}})}, "--show depth");
    EXPECT_EQ(depth.at(1, 3).r, 0);
    EXPECT_NEAR(depth.at(6, 3).r, 3, 1e-4);
}

TEST_P(Materials, DistantTexturesAverageInLinearLight) {
    std::vector<glm::u8vec4> stripes(256, {0, 0, 0, 255});
    for (size_t i = 0; i < stripes.size(); i += 2)
        stripes[i] = glm::u8vec4(255);
    EXPECT_TRUE(isNear(draw({.baseColorMap = createMap(stripes)}, "--show albedo").at(3, 3), vec3(0.5)));
}

ON_EVERY_API(Materials);

} // namespace
} // namespace myriad::test
