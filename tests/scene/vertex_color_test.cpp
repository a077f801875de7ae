#include "ply_file.h"
#include "scene_checks.h"

#include <string>

namespace myriad::test {
namespace {

/// Loads one PLY point at the origin, with the given additional properties.
Scene loadColoredPoint(const std::string& properties, const std::string& values) {
    return loadTemporaryFile("a.ply", buildPly(declareVertices(1) + properties, "0 0 0 " + values));
}

vec3 getVertexColor(const Scene& scene, size_t index = 0) {
    return scene.meshes.at(0).colors.at(index);
}

TEST(VertexColor, PlyAcceptsCommonPropertyNames) {
    for (const char* names : {"r g b", "R G B", "Red Green Blue", "diffuse_red diffuse_green diffuse_blue",
                              "color_r color_g color_b", "scalar_Red scalar_Green scalar_Blue"})
        EXPECT_TRUE(
            isNear(getVertexColor(loadColoredPoint(declareProperties("uchar", names), "200 60 30")), kLinearRed))
            << names;
    EXPECT_EQ(getVertexColor(loadColoredPoint(declareProperties("float", "b g r"), "0.25 0.5 1")), vec3(1, 0.5, 0.25));
}

TEST(VertexColor, PlyAcceptsPackedIntegers) {
    EXPECT_TRUE(isNear(getVertexColor(loadColoredPoint("property uint rgb\n", std::to_string(0xC83C1E))), kLinearRed));
    EXPECT_EQ(getVertexColor(loadColoredPoint("property int rgba\n", "-16776961")), vec3(0, 0, 1)); // 0xFF0000FF
}

TEST(VertexColor, APlyRadiusIsNotAColor) {
    EXPECT_TRUE(loadColoredPoint("property float r\n", "0.5").meshes.at(0).colors.empty());
}

TEST(VertexColor, GaussianSplatsAreUnlitColoredPoints) {
    const Scene scene = loadColoredPoint(declareProperties("float", "nx ny nz f_dc_0 f_dc_1 f_dc_2 opacity scale_0"),
                                         "0 0 0 1.0079 -0.9384 -1.3554 5 -1");
    EXPECT_TRUE(isNear(getVertexColor(scene), kLinearRed, 1e-4));
    EXPECT_EQ(scene.meshes[0].topology, Mesh::Topology::Points);
    EXPECT_TRUE(scene.materials.at(0).unlit);
    EXPECT_EQ(scene.warnings, Lines{"Gaussian splats are drawn as points: scale, rotation and opacity are ignored"});
}

TEST(VertexColor, BinarySplatsAreClampedAndUnlitDespiteNormals) {
    const std::string properties = declareProperties("float", "f_rest_0 f_dc_0 f_dc_1 f_dc_2 nx ny nz");
    const Scene scene =
        loadTemporaryFile("a.ply", buildPly(declareVertices(1) + properties,
                                            toBytes<float>({1, 2, 3, 7, 9, 0, -9, 0, 0, 1}), "binary_little_endian"));
    EXPECT_TRUE(isNear(getVertexColor(scene), {1, 0.2140411, 0}));
    EXPECT_TRUE(scene.materials.at(0).unlit);
}

TEST(VertexColor, FloatsInByteOrShortRangeAreSrgb) {
    const std::string properties = declareProperties("float", "red green blue");
    for (const std::string values : {"200 60 30", "51400.0 15420.0 7710.0"}) {
        EXPECT_TRUE(isNear(getVertexColor(loadColoredPoint(properties, values)), kLinearRed)) << values;
        EXPECT_TRUE(isNear(getVertexColor(loadTemporaryFile("a.obj", "v 0 0 0 " + values)), kLinearRed)) << values;
    }
}

TEST(VertexColor, FloatFaceColorsInByteRangeAreSrgb) {
    const Scene scene =
        loadTemporaryFile("a.ply", buildPly(declareVertices(3) + declareFaces(1) + declareProperties("double", "r g b"),
                                            "0 0 0\n1 0 0\n0 1 0\n3 0 1 2 200 60 30\n"));
    EXPECT_TRUE(isNear(getVertexColor(scene), kLinearRed));
}

TEST(VertexColor, TheMajorityDeterminesTheRangeOfAllColors) {
    const Scene byteRange =
        loadTemporaryFile("a.obj", "v 0 0 0 1 1 1\nv 1 0 0 255 0 0\nv 2 0 0 0 90 0\nv 3 0 0 0 0 0\nv 4 0 0 0 0 0");
    EXPECT_TRUE(isNear(getVertexColor(byteRange), dvec3(1 / 255.0 / 12.92)));
    const Scene unitRange = loadTemporaryFile("a.obj", "v 0 0 0 1 0.5 0\nv 1 0 0 1.5 0 0\nv 2 0 0 0 200 0");
    EXPECT_TRUE(isNear(getVertexColor(unitRange), {1, 0.2140411, 0}));
    EXPECT_EQ(getVertexColor(unitRange, 2), vec3(0, 1, 0));
}

TEST(VertexColor, AnObjVertexWithoutAColorIsWhite) {
    const Scene scene = loadTemporaryFile("a.obj", "v 0 0 0\nv 1 0 0 200 60 30\nv 2 0 0");
    EXPECT_EQ(getVertexColor(scene, 0), vec3(1));
    EXPECT_TRUE(isNear(getVertexColor(scene, 1), kLinearRed));
    EXPECT_EQ(getVertexColor(scene, 2), vec3(1));
}

} // namespace
} // namespace myriad::test
