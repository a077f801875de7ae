#include "gltf_file.h"

#include <cmath>
#include <cstdint>
#include <vector>

namespace myriad::test {
namespace {

TEST(GltfDefect, InvalidVerticesSkipOnlyTheirPrimitives) {
    GltfFile file;
    file.setAttribute<3>("POSITION", {{0, 0, 0}, {NAN, 0, 0}, {1, 0, 0}, {0, 1, 0}});
    file.setIndices({0, 1, 2, 0, 2, 3, 9, 2, 3});
    const Scene scene = file.load();
    EXPECT_EQ(getCornerPositions(scene.meshes.at(0)), (std::vector<vec3>{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}));
    EXPECT_EQ(scene.warnings,
              (Lines{"mesh 0: the index 9 is out of range for 4 vertices, so the primitive is skipped",
                     "mesh 0: vertex 1: the position is not finite, so the primitives that use it are skipped"}));

    file.primitive()["mode"] = 3; // A line strip.
    file.setIndices({1, 0, 2, UINT32_MAX, 3, 0});
    const Scene lines = file.load();
    EXPECT_EQ(getCornerPositions(lines.meshes.at(0)), (std::vector<vec3>{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 0}}));
    EXPECT_TRUE(isSound(lines));
}

TEST(GltfDefect, AMeshWithoutValidPrimitivesIsRemoved) {
    GltfFile file;
    file.setAttribute("POSITION", std::vector(3, vec3(INFINITY)));
    file.set("/meshes/0/primitives/-", R"({"attributes": {"POSITION": 0}})");
    const Scene scene = file.load();
    ASSERT_EQ(scene.instances.size(), 1);
    EXPECT_EQ(computeArea(scene.meshes.at(scene.instances[0].mesh)), 0.5);
    EXPECT_TRUE(scene.warnings.at(0).ends_with("(first of 3 occurrences)"));
    EXPECT_TRUE(isSound(scene));
}

TEST(GltfDefect, NonFiniteAttributesAreReplaced) {
    GltfFile file;
    file.setAttribute<2>("TEXCOORD_0", {{NAN, 1}, {1, 1}, {1, 1}});
    file.setAttribute<3>("NORMAL", {{0, 0, 1}, {INFINITY, 0, 0}, {0, 0, 1}});
    file.setAttribute<4>("TANGENT", {{1, 0, 0, 1}, {NAN, 0, 0, 1}, {1, 0, 0, 1}});
    file.setAttribute<3>("COLOR_0", {{0, 0, 0}, {0, 0, 0}, {0, NAN, 0}});
    const Scene scene = file.load();
    EXPECT_EQ(scene.meshes.at(0).vertices.at(0).uv, vec2(0));
    EXPECT_EQ(scene.meshes[0].vertices.at(1).normal, vec3(0, 0, 1));
    EXPECT_EQ(scene.meshes[0].colors.at(2), vec4(1));
    EXPECT_EQ(scene.warnings, (Lines{"mesh 0: vertex 0: the UV is not finite, so it is replaced by (0, 0)",
                                     "mesh 0: vertex 1: the normal is not finite, so it is recomputed",
                                     "mesh 0: vertex 1: the tangent is not finite, so it is recomputed",
                                     "mesh 0: vertex 2: the color is not finite, so it is replaced by white"}));
}

TEST(GltfDefect, ANonFiniteInstanceIsSkipped) {
    GltfFile file;
    file.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] =
        file.addVectors<3>({{NAN, 0, 0}, {5, 0, 0}});
    const Scene scene = file.load();
    ASSERT_EQ(scene.instances.size(), 1);
    EXPECT_EQ(scene.instances[0].worldFromMesh[3].x, 5);
    EXPECT_EQ(scene.warnings, Lines{"mesh 0: the transform of instance 0 is not finite, so the instance is skipped"});
}

TEST(GltfDefect, ATextureWithoutItsImageKeepsTheFactors) {
    GltfFile file;
    file.set("/textures", R"([{"source": 0}])");
    file.set("/materials/0", R"({"emissiveFactor": [1, 0, 0], "occlusionTexture": {"index": 0}})");
    const Scene scene = file.load();
    EXPECT_EQ(scene.materials.at(0), (Material{.emissive = {1, 0, 0}, .metallic = 1}));
    EXPECT_EQ(scene.warnings, Lines{"texture 0 is left out: there is no image 0: the file has 0"});
}

TEST(GltfDefect, DanglingSamplersAndMaterialsBecomeTheDefaults) {
    for (const int index : {5, -1}) {
        GltfFile file;
        file.addTexture({{"bufferView", file.addView(encodePixelPng({9, 0, 0}))}});
        file.json["textures"][0]["sampler"] = index;
        file.set("/materials/0/emissiveTexture/index", "0");
        file.primitive()["material"] = index;
        const Scene scene = file.load();
        EXPECT_EQ(scene.materials.at(0).emissiveMap, Map());
        EXPECT_EQ(scene.materials.at(scene.meshes.at(0).material), Material{.metallic = 1});
        EXPECT_EQ(scene.warnings.size(), 2) << index;
    }
}

} // namespace
} // namespace myriad::test
