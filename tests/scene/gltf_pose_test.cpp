#include "gltf_file.h"

#include <vector>

namespace myriad::test {
namespace {

dvec3 cornerInWorld(const Scene& scene, size_t instanceIndex, size_t corner) {
    const Instance& instance = scene.instances.at(instanceIndex);
    return instance.worldFromMesh * dvec4(getCornerPositions(scene.meshes.at(instance.mesh)).at(corner), 1);
}

/// Binds the triangle's corners to the joints at nodes 1 and 2: to the first, to the second, and to both alike.
void addSkin(GltfFile& file) {
    file.primitive()["attributes"]["JOINTS_0"] =
        file.addAccessor(toBytes(std::vector(3, glm::u8vec4(0, 9, 9, 9))), kUnsignedByte, "VEC4", 3);
    file.primitive()["attributes"]["JOINTS_1"] =
        file.addAccessor(toBytes(std::vector(3, glm::u16vec4(9, 9, 1, 9))), kUnsignedShort, "VEC4", 3);
    file.setAttribute<4>("WEIGHTS_0", {{1, 0, 0, 0}, {0, 0, 0, 0}, {0.5, 0, 0, 0}});
    file.setAttribute<4>("WEIGHTS_1", {{0, 0, 0, 0}, {0, 0, 1, 0}, {0, 0, 0.5, 0}});
    file.set("/skins/0/joints", "[1, 2]");
    file.set("/nodes", R"([{"mesh": 0, "skin": 0, "translation": [99, 99, 99]}, {"children": [2]}, {}])");
}

TEST(GltfPose, MorphTargetsTakeTheNodesWeightsOrElseTheMeshs) {
    GltfFile file;
    file.setAttribute("NORMAL", std::vector(3, vec3(0, 0, 1)));
    file.primitive()["targets"][0]["POSITION"] = file.addVectors(std::vector(3, vec3(0, 0, 4)));
    file.primitive()["targets"][1] = {{"POSITION", file.addVectors(std::vector(3, vec3(8, 0, 0)))},
                                      {"NORMAL", file.addVectors(std::vector(3, vec3(0, 3, 0)))}};
    EXPECT_EQ(cornerInWorld(file.load(), 0, 1), dvec3(1, 0, 0));

    file.set("/meshes/0/weights", "[0.5, 0.25]");
    file.set("/nodes", R"([{"mesh": 0, "children": [1, 2]}, {"mesh": 0, "weights": [-1, 0]}, {"mesh": 0}])");
    const Scene scene = file.load();
    EXPECT_EQ(scene.meshes.size(), 2);
    EXPECT_EQ(cornerInWorld(scene, 0, 1), dvec3(3, 0, 2));
    EXPECT_EQ(cornerInWorld(scene, 1, 1), dvec3(1, 0, -4));
    EXPECT_EQ(cornerInWorld(scene, 2, 1), dvec3(3, 0, 2));
    EXPECT_TRUE(isNear(scene.meshes[0].vertices[0].normal, {0, 0.6, 0.8}));
}

TEST(GltfPose, JointsTransformASkinAndItsOwnNodeDoesNot) {
    GltfFile file;
    addSkin(file);
    file.set("/nodes/1/translation", "[1e9, 0, 0]");
    file.set("/nodes/2/rotation", "[0, 0, 1, 1]");
    mat4 shift(1);
    shift[3].x = 2;
    file.json["skins"][0]["inverseBindMatrices"] = file.addAccessor(toBytes<mat4>({mat4(1), shift}), kFloat, "MAT4", 2);
    const Scene scene = file.load();
    // The second joint takes (x, y) to (-y, x + 2).
    EXPECT_TRUE(isNear(cornerInWorld(scene, 0, 0), {1e9, 0, 0}));
    EXPECT_TRUE(isNear(cornerInWorld(scene, 0, 1), {1e9, 3, 0}));
    EXPECT_TRUE(isNear(cornerInWorld(scene, 0, 2), {1e9 - 0.5, 1.5, 0}));
    EXPECT_EQ(scene.warnings, Lines());
}

TEST(GltfPose, SkinnedNormalsStayPerpendicularToAStretchedSurface) {
    GltfFile file;
    addSkin(file);
    file.setAttribute("NORMAL", std::vector(3, vec3(0.6, 0.8, 0)));
    file.set("/nodes/2", R"({"scale": [0.75, 1, 1], "rotation": [1, 0, 0, 1]})");
    EXPECT_TRUE(isNear(file.load().meshes.at(0).vertices.at(1).normal, glm::normalize(dvec3(1, 0, 1))));
}

TEST(GltfPose, AFirstJointCanBeScaledToNothing) {
    GltfFile file;
    addSkin(file);
    file.set("/nodes/1", R"({"scale": [0, 0, 0]})");
    EXPECT_EQ(cornerInWorld(file.load(), 0, 2), dvec3(0, 0.5, 0));
}

TEST(GltfPose, AFlattenedFirstJointLeavesTheOtherJointsVerticesExact) {
    GltfFile file;
    addSkin(file);
    file.set("/nodes/1", R"({"scale": [1, 1e-9, 1], "rotation": [0.1, 0.7, 0.5, 0.5]})");
    EXPECT_TRUE(isNear(cornerInWorld(file.load(), 0, 1), {1, 0, 0}));
}

} // namespace
} // namespace myriad::test
