#include "gltf_file.h"

#include <myriad/scene/scene_pose.h>

namespace myriad::test {
namespace {

/// Adds a channel for the JSON pointer `pointer` to the file's first animation.
void addChannel(GltfFile& file, const std::string& pointer, const std::vector<float>& values,
                const std::vector<float>& times = {0, 2}, const char* interpolation = "LINEAR") {
    const int input = file.addAccessor(toBytes(times), kFloat, "SCALAR", times.size());
    const int output = file.addAccessor(toBytes(values), kFloat, "SCALAR", values.size());
    Json& animation = file.json["animations"][0];
    animation["samplers"].push_back({{"input", input}, {"output", output}, {"interpolation", interpolation}});
    Json& channel = animation["channels"].emplace_back(Json{{"sampler", animation["samplers"].size() - 1}});
    channel["target"]["path"] = "pointer";
    channel["target"]["extensions"]["KHR_animation_pointer"]["pointer"] = pointer;
}

Scene loadPosed(const GltfFile& file, double seconds) {
    const Scene scene = file.load();
    ScenePose pose(scene);
    pose.evaluate({{0, seconds}});
    Scene posed = scene;
    pose.bake(posed);
    return posed;
}

TEST(GltfAnimation, PointersChangeMaterialsLightsAndCameras) {
    GltfFile file;
    file.set("/materials/0", R"({"emissiveFactor": [1, 0.5, 0], "alphaMode": "MASK"})");
    file.set("/extensions/KHR_lights_punctual/lights",
             R"([{"type": "spot", "color": [0, 1, 0.5], "spot": {}}, {"type": "directional", "intensity": 3}])");
    file.set("/cameras/0", R"({"type": "perspective", "perspective": {"yfov": 1, "znear": 0.1, "zfar": 50}})");
    file.set("/nodes", R"([{"mesh": 0, "camera": 0, "children": [1, 2]},
                           {"extensions": {"KHR_lights_punctual": {"light": 0}}},
                           {"extensions": {"KHR_lights_punctual": {"light": 1}}}])");
    addChannel(file, "/materials/0/extensions/KHR_materials_emissive_strength/emissiveStrength", {0, 8});
    addChannel(file, "/materials/0/pbrMetallicRoughness/roughnessFactor", {0, 0.5});
    addChannel(file, "/materials/0/alphaCutoff", {0, 0.25});
    addChannel(file, "/extensions/KHR_lights_punctual/lights/0/intensity", {10, 30});
    addChannel(file, "/extensions/KHR_lights_punctual/lights/0/range", {1, 3});
    addChannel(file, "/extensions/KHR_lights_punctual/lights/0/spot/outerConeAngle", {0, 1});
    addChannel(file, "/extensions/KHR_lights_punctual/lights/1/color", {0, 0, 0, 1, 0, 0});
    addChannel(file, "/cameras/0/perspective/yfov", {1, 2});
    addChannel(file, "/cameras/0/perspective/znear", {1, 2});
    addChannel(file, "/nodes/0/rotation", {0, 0, 0, 1, 0, 1, 0, 0});
    const Scene scene = loadPosed(file, 1);
    EXPECT_EQ(scene.warnings, Lines());
    EXPECT_EQ(scene.materials[0].emissive, vec3(4, 2, 0));
    EXPECT_EQ(scene.materials[0].roughness, 0.25);
    EXPECT_EQ(scene.materials[0].alphaCutoff, 0.125);
    EXPECT_EQ(scene.lights.at(0).intensity, vec3(0, 20, 10));
    EXPECT_EQ(scene.lights[0].range, 2);
    EXPECT_FLOAT_EQ(scene.lights[0].outerDegrees, glm::degrees(0.5F));
    EXPECT_TRUE(isNear(scene.lights[0].direction, {-1, 0, 0}));
    EXPECT_EQ(scene.directionalLights.at(0).illuminance, vec3(1.5, 0, 0));
    EXPECT_DOUBLE_EQ(scene.cameras.at(0).fovDegrees, glm::degrees(1.5));
    EXPECT_EQ(dvec2(scene.cameras[0].nearDistance, scene.cameras[0].farDistance), dvec2(1.5, 50));
    EXPECT_TRUE(isNear(scene.cameras[0].forward, {-1, 0, 0}));
}

TEST(GltfAnimation, APointerKeepsTheOtherPartsOfATextureTransform) {
    GltfFile file;
    const int texture = file.addTexture({{"bufferView", file.addView(encodePixelPng({1, 2, 3}))}});
    file.json["materials"][0]["emissiveTexture"] = {{"index", texture}};
    file.set("/materials/0/emissiveTexture/extensions/KHR_texture_transform/scale", "[2, 3]");
    addChannel(file, "/materials/0/emissiveTexture/extensions/KHR_texture_transform/offset", {0, 0, 1, 4});
    EXPECT_EQ(loadPosed(file, 1).materials[0].emissiveMap.value_or(Map()).transform, glm::mat3x2(2, 0, 0, 3, 0.5, 2));
}

TEST(GltfAnimation, ANodeWithAMatrixKeepsItsScaleWhenItMoves) {
    GltfFile file;
    file.set("/nodes/0/matrix", "[0, 2, 0, 0,  3, 0, 0, 0,  0, 0, 4, 0,  9, 9, 9, 1]");
    addChannel(file, "/nodes/0/translation", {0, 0, 0, 2, 0, 0});
    EXPECT_TRUE(isNear(loadPosed(file, 1).instances[0].worldFromMesh * dvec4(1), {4, 2, 4}));
}

TEST(GltfAnimation, ABadChannelCostsOneLineAndTheOthersPlay) {
    const float nan = std::nanf("");
    const std::vector<std::pair<std::function<void(GltfFile&)>, std::string>> cases{
        {[](GltfFile& file) {
             addChannel(file, "/nodes/0/scale", std::vector(6, 2.0F), {2, 1});
         },
         "not sorted: 1 follows 2"},
        {[&](GltfFile& file) {
             addChannel(file, "/nodes/0/scale", std::vector(6, 2.0F), {0, nan});
         },
         "its times is NaN"},
        {[&](GltfFile& file) { addChannel(file, "/nodes/0/scale", std::vector(6, nan)); }, "its values is NaN"},
        {[](GltfFile& file) {
             addChannel(file, "/nodes/0/scale", {1, 2});
         },
         "2 values, and its 2 keyframes need 6"},
        {[](GltfFile& file) {
             addChannel(file, "/nodes/7/scale", {1, 2});
         },
         "no node 7"},
        {[](GltfFile& file) {
             addChannel(file, "/nodes/0/weights", {1, 2});
         },
         "0 morph targets"},
        {[](GltfFile& file) {
             addChannel(file, "/asset/version", {1, 2});
         },
         "/asset/version cannot be animated"},
        {[](GltfFile& file) { addChannel(file, "/nodes/0/scale", {1}, {0}, "BOUNCY"); }, "not an interpolation"},
        {[](GltfFile& file) { file.set("/animations/0/channels/1", R"({"sampler": -4})"); }, "is not an index"},
        {[](GltfFile& file) { file.set("/animations/0/channels/1", R"({"sampler": 0, "target": 3})"); }, "malformed"}};
    for (const auto& [addDefect, expected] : cases) {
        GltfFile file;
        addChannel(file, "/nodes/0/translation", {0, 0, 0, 2, 0, 0});
        addDefect(file);
        const Scene scene = loadPosed(file, 1);
        ASSERT_EQ(scene.warnings.size(), 1) << expected;
        EXPECT_NE(scene.warnings[0].find("animation 0: channel 1 is left out: "), std::string::npos)
            << scene.warnings[0];
        EXPECT_NE(scene.warnings[0].find(expected), std::string::npos) << scene.warnings[0];
        EXPECT_TRUE(isNear(scene.instances[0].worldFromMesh * dvec4(1), {2, 1, 1}));
    }
}

TEST(GltfAnimation, AJointOutOfRangeGetsOneLine) {
    GltfFile file;
    file.primitive()["attributes"]["JOINTS_0"] =
        file.addAccessor(toBytes(std::vector(3, glm::u8vec4(0, 5, 0, 0))), kUnsignedByte, "VEC4", 3);
    file.setAttribute("WEIGHTS_0", std::vector(3, vec4(0.5, 0.5, 0, 0)));
    file.set("/skins/0/joints", "[0]");
    file.set("/nodes/0/skin", "0");
    const Scene scene = file.load();
    ASSERT_EQ(scene.warnings.size(), 1);
    EXPECT_NE(scene.warnings[0].find("joint 5 is out of range for 1 joints"), std::string::npos);
    file.set("/skins/0/joints", "[8]");
    EXPECT_TRUE(file.isRefused("skin 0: there is no node 8"));
}

TEST(GltfAnimation, TooManyKeyframesAreRefusedBeforeAnyIsRead) {
    GltfFile file;
    addChannel(file, "/nodes/0/translation", {0, 0, 0, 2, 0, 0});
    file.json["accessors"].back() = {{"componentType", kFloat}, {"type", "VEC3"}, {"count", 1 << 30}};
    EXPECT_TRUE(file.isRefused("keyframe values are too many"));
}

} // namespace
} // namespace myriad::test
