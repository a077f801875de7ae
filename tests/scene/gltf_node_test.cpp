#include "gltf_file.h"

#include <myriad/scene/load.h>

#include <filesystem>
#include <vector>

namespace myriad::test {
namespace {

dvec3 transformPoint(const Instance& instance, const dvec3& point) {
    return instance.worldFromMesh * dvec4(point, 1);
}

TEST(GltfNode, ScalesThenRotatesThenTranslatesInDoubles) {
    GltfFile file;
    // The child rotates 90 degrees about +Z, by a quaternion that is not of unit length. The parent doubles y.
    file.set("/nodes", R"([
        {"matrix": [1,0,0,0, 0,2,0,0, 0,0,1,0, 1e9,0,0,1], "children": [1]},
        {"mesh": 0, "translation": [0.125, 20, 30], "rotation": [0, 0, 0.7, 0.7], "scale": [2, 3, -4]}])");
    EXPECT_TRUE(isNear(transformPoint(file.load().instances.at(0), {1, 1, 1}), {1e9 + 0.125 - 3, 44, 26}));
}

TEST(GltfNode, InstancesShareTheirMeshes) {
    GltfFile file;
    file.set("/meshes/0/primitives/1", R"({"attributes": {"POSITION": 0}})");
    file.set("/nodes", R"([{"mesh": 0, "children": [1]}, {"mesh": 0, "translation": [5, 0, 0]}])");
    const Scene scene = file.load();
    EXPECT_EQ(scene.meshes.size(), 2);
    ASSERT_EQ(scene.instances.size(), 4);
    for (size_t i = 0; i < 4; ++i) {
        EXPECT_EQ(scene.instances[i].mesh, i % 2);
        EXPECT_EQ(transformPoint(scene.instances[i], dvec3(0)).x, i < 2 ? 0 : 5);
    }
}

TEST(GltfNode, GpuInstancesAreRelativeToTheirNode) {
    GltfFile file;
    file.set("/nodes/0/scale", "[10, 10, 10]");
    file.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = {
        {"TRANSLATION", file.addVectors<3>({{1, 0, 0}, {0, 2, 0}})},
        {"ROTATION", file.addVectors<4>({{0, 0, 0, 1}, {0, 0, 1, 0}})},
        {"SCALE", file.addVectors<3>({{1, 1, 1}, {3, 1, -1}})}};
    const Scene scene = file.load();
    ASSERT_EQ(scene.instances.size(), 2);
    EXPECT_TRUE(isNear(transformPoint(scene.instances[0], {1, 1, 1}), {20, 10, 10}));
    EXPECT_TRUE(isNear(transformPoint(scene.instances[1], {1, 1, 1}), {-30, 10, -10}));
}

TEST(GltfNode, ShowsTheDefaultSceneOrTheFirstOrEverything) {
    GltfFile file;
    const auto shownXs = [&] {
        const Scene scene = file.load();
        std::vector<double> xs;
        xs.reserve(scene.instances.size());
        for (const Instance& instance : scene.instances)
            xs.push_back(transformPoint(instance, dvec3(0)).x);
        return xs;
    };
    file.set("/nodes/1", R"({"mesh": 0, "translation": [5, 0, 0]})");
    file.set("/scenes/1", R"({"nodes": [1]})");
    EXPECT_EQ(shownXs(), std::vector{0.0});
    file.json["scene"] = 1;
    EXPECT_EQ(shownXs(), std::vector{5.0});
    const std::filesystem::path path = file.directory / "scene.gltf";
    EXPECT_EQ(loadScene(path, {.scene = 0}).instances.at(0).worldFromMesh, dmat4(1));
    EXPECT_TRUE(failsWith([&] { loadScene(path, {.scene = 2}); }, "there is no scene 2: the file has 2"));
    file.json.erase("scene");
    file.json.erase("scenes");
    EXPECT_EQ(shownXs(), (std::vector{0.0, 5.0}));
}

TEST(GltfNode, AChainCanBeVeryDeep) {
    constexpr int kDepth = 50000;
    GltfFile file;
    for (int child = 0; child < kDepth; ++child)
        file.add("nodes", {{"children", {child}}, {"translation", {1, 0, 0}}});
    file.json["scenes"][0]["nodes"] = {kDepth};
    EXPECT_EQ(transformPoint(file.load().instances.at(0), dvec3(0)), dvec3(kDepth, 0, 0));
}

TEST(GltfNode, RefusesWhatIsNotATree) {
    for (const char* nodes : {R"([{"children": [0]}])", R"([{"children": [1]}, {"children": [0]}])",
                              R"([{"children": [1]}, {"children": [2]}, {"children": [1]}])",
                              R"([{}, {"children": [2]}, {"children": [1]}])", R"([{"children": [1, 1]}, {}])"}) {
        GltfFile file;
        file.set("/nodes", nodes);
        EXPECT_TRUE(file.isRefused("cycle")) << nodes;
    }
}

TEST(GltfNode, CamerasKeepTheFilesOrderAndIgnoreScale) {
    GltfFile file;
    file.set("/cameras", R"([
        {"type": "perspective", "perspective": {"yfov": 0.7853981633974483, "znear": 0.1}},
        {"type": "orthographic", "orthographic": {"xmag": 9, "ymag": 1.5, "znear": 0, "zfar": 9}},
        {"type": "perspective", "perspective": {"yfov": 1, "znear": 0.1}}])");
    // The rotation takes x to y, y to z and z to x.
    file.set("/nodes", R"([
        {"camera": 1, "children": [1]},
        {"camera": 0, "translation": [1, 2, 3], "rotation": [0.5, 0.5, 0.5, 0.5], "scale": [2, 3, 4]}])");
    const Scene scene = file.load();
    ASSERT_EQ(scene.cameras.size(), 2);
    EXPECT_EQ(scene.cameras[0].eye, dvec3(1, 2, 3));
    EXPECT_TRUE(isNear(scene.cameras[0].forward, {-1, 0, 0}));
    EXPECT_TRUE(isNear(scene.cameras[0].up, {0, 0, 1}));
    EXPECT_DOUBLE_EQ(scene.cameras[0].fovDegrees, 45);
    EXPECT_EQ(scene.cameras[0].orthoHeight, 0);
    EXPECT_EQ(scene.cameras[1].orthoHeight, 3);
    EXPECT_EQ(scene.cameras[0].nearDistance, 0.1);
    EXPECT_EQ(scene.cameras[0].farDistance, Camera().farDistance);
    EXPECT_EQ(scene.cameras[1].farDistance, 9);
    EXPECT_EQ(scene.warnings, Lines{"camera 2 is left out: no node of the scene holds it"});

    file.set("/cameras/0/perspective/yfov", "60");
    EXPECT_TRUE(file.isRefused("yfov of 60 is not between 0 and pi"));
}

TEST(GltfNode, LightsTakeTheirNodesPositionButNotItsScale) {
    GltfFile file;
    file.set("/extensionsRequired", R"(["KHR_lights_punctual"])");
    file.set("/extensions/KHR_lights_punctual/lights", R"([
        {"type": "point", "color": [1, 0.5, 0], "intensity": 8, "range": 7},
        {"type": "spot", "spot": {"innerConeAngle": 0.5235987755982988}},
        {"type": "directional", "intensity": 3}])");
    file.set("/nodes/0", R"({"children": [1, 2, 3], "translation": [1, 2, 3], "rotation": [0.5, 0.5, 0.5, 0.5],
                             "scale": [10, 10, 10]})");
    for (int light = 0; light < 3; ++light)
        file.json["nodes"][light + 1]["extensions"]["KHR_lights_punctual"]["light"] = light;
    const Scene scene = file.load();

    ASSERT_EQ(scene.lights.size(), 2);
    const Light& point = scene.lights[0];
    EXPECT_EQ(point.position, dvec3(1, 2, 3));
    EXPECT_EQ(point.intensity, vec3(8, 4, 0));
    EXPECT_EQ(point.range, 7);
    EXPECT_EQ(point.outerDegrees, 180);
    const Light& spot = scene.lights[1];
    EXPECT_EQ(spot.intensity, vec3(1));
    EXPECT_EQ(spot.range, 0);
    EXPECT_TRUE(isNear(spot.direction, {-1, 0, 0}));
    EXPECT_FLOAT_EQ(spot.innerDegrees, 30);
    EXPECT_FLOAT_EQ(spot.outerDegrees, 45);
    ASSERT_EQ(scene.directionalLights.size(), 1);
    EXPECT_TRUE(isNear(scene.directionalLights[0].direction, {-1, 0, 0}));
    EXPECT_EQ(scene.directionalLights[0].illuminance, vec3(3));

    file.set("/extensions/KHR_lights_punctual/lights/0/intensity", "-1");
    const Scene damaged = file.load();
    EXPECT_EQ(damaged.lights.size(), 1);
    EXPECT_EQ(damaged.warnings, Lines{"lights whose color, intensity or range is negative or too large are skipped"});
}

} // namespace
} // namespace myriad::test
