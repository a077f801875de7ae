#include "gltf_file.h"

#include <rapidcheck/gtest.h>

#include <set>
#include <string>
#include <tuple>
#include <vector>

namespace myriad::test {
namespace {

/// Vertex i lies at x = i, so that a corner's position tells which vertex it is.
void setNumberedVertices(GltfFile& file, int count) {
    std::vector<vec3> positions(count);
    for (int i = 0; i < count; ++i)
        positions[i] = {i, i % 2, 0};
    file.setAttribute("POSITION", positions);
    file.setAttribute("NORMAL", std::vector(count, vec3(0, 0, 1)));
}

std::vector<uint32_t> getVertexNumbers(const Scene& scene) {
    std::vector<uint32_t> numbers;
    for (const vec3& corner : getCornerPositions(scene.meshes.at(0)))
        numbers.push_back(static_cast<uint32_t>(corner.x));
    return numbers;
}

template <class Component>
vec3 loadQuantized(int componentType, bool normalized, glm::vec<3, Component> value) {
    GltfFile file;
    const int accessor =
        file.addAccessor(toBytes(std::vector(3, glm::vec<4, Component>(value, 99))), componentType, "VEC3", 3);
    file.json["accessors"][accessor]["normalized"] = normalized;
    file.json["bufferViews"].back()["byteStride"] = 4 * sizeof(Component);
    file.set("/extensionsRequired", R"(["KHR_mesh_quantization"])");
    file.primitive()["attributes"]["POSITION"] = accessor;
    return getCornerPositions(file.load().meshes.at(0)).at(2);
}

template <class Index>
Json addSparse(GltfFile& file, int indexType, const std::vector<Index>& indices, const std::string& values) {
    return {{"count", indices.size()},
            {"indices", {{"bufferView", file.addView(toBytes(indices))}, {"componentType", indexType}}},
            {"values", {{"bufferView", file.addView("skip" + values)}, {"byteOffset", 4}}}};
}

TEST(GltfMesh, WithoutNormalsIsFlatAndIgnoresItsTangents) {
    GltfFile file;
    file.setAttribute("TANGENT", std::vector(3, vec4(0, 1, 0, -1)));
    const Scene scene = file.load();
    ASSERT_EQ(scene.meshes.size(), 1);
    EXPECT_EQ(getCornerPositions(scene.meshes[0]), (std::vector<vec3>{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}));
    EXPECT_EQ(scene.meshes[0].vertices[1].normal, vec3(0, 0, 1));
    EXPECT_EQ(scene.meshes[0].vertices[1].tangent, vec4(1, 0, 0, 1));
    EXPECT_EQ(scene.warnings, Lines());
}

TEST(GltfMesh, ReadsInterleavedAttributes) {
    GltfFile file;
    const std::vector<Vertex> vertices{{{1, 2, 3}, {1, 0, 0}, {0, 1, 0, -1}, {0.25, 0.5}},
                                       {{4, 5, 6}, {0, 1, 0}, {0, 0, 1, 1}, {-2, 3}},
                                       {{7, 8, 0}, {0, 0, -1}, {1, 0, 0, -1}, {1, 0}}};
    const int view = file.addView(toBytes(vertices));
    file.json["bufferViews"][view]["byteStride"] = 48;
    for (const auto& [name, type, offset] : {std::tuple{"POSITION", "VEC3", 0},
                                             {"NORMAL", "VEC3", 12},
                                             {"TANGENT", "VEC4", 24},
                                             {"TEXCOORD_0", "VEC2", 40}})
        file.primitive()["attributes"][name] = file.add(
            "accessors",
            {{"bufferView", view}, {"byteOffset", offset}, {"componentType", kFloat}, {"type", type}, {"count", 3}});
    EXPECT_EQ(toBytes(file.load().meshes.at(0).vertices), toBytes(vertices));
}

TEST(GltfMesh, ReadsQuantizedAttributes) {
    EXPECT_TRUE(isNear(loadQuantized<int8_t>(kByte, true, {-128, 127, 64}), {-1, 1, 64 / 127.0}));
    EXPECT_TRUE(isNear(loadQuantized<uint8_t>(kUnsignedByte, true, {0, 255, 51}), {0, 1, 0.2}));
    EXPECT_TRUE(isNear(loadQuantized<int16_t>(kShort, true, {-32768, 32767, -4681}), {-1, 1, -1 / 7.0}));
    EXPECT_TRUE(isNear(loadQuantized<uint16_t>(kUnsignedShort, true, {0, 65535, 13107}), {0, 1, 0.2}));
    EXPECT_EQ(loadQuantized<int8_t>(kByte, false, {-128, 127, 5}), vec3(-128, 127, 5));
    EXPECT_EQ(loadQuantized<uint16_t>(kUnsignedShort, false, {0, 65535, 7}), vec3(0, 65535, 7));
}

TEST(GltfMesh, ReadsIndicesOfEveryWidth) {
    GltfFile file;
    setNumberedVertices(file, 70000);
    file.primitive()["indices"] = file.addAccessor(toBytes<uint8_t>({200, 0, 7}), kUnsignedByte, "SCALAR", 3);
    EXPECT_EQ(getVertexNumbers(file.load()), (std::vector<uint32_t>{200, 0, 7}));
    file.primitive()["indices"] = file.addAccessor(toBytes<uint16_t>({60000, 1, 300}), kUnsignedShort, "SCALAR", 3);
    EXPECT_EQ(getVertexNumbers(file.load()), (std::vector<uint32_t>{60000, 1, 300}));
    file.setIndices({69999, 2, 65536});
    EXPECT_EQ(getVertexNumbers(file.load()), (std::vector<uint32_t>{69999, 2, 65536}));
}

RC_GTEST_PROP(GltfMesh, KeepsItsTrianglesAndOnlyTheirVertices, ()) {
    const size_t triangles = *rc::gen::inRange(1, 10);
    const auto indices = *rc::gen::container<std::vector<uint32_t>>(3 * triangles, rc::gen::inRange(0U, 40U));
    GltfFile file;
    setNumberedVertices(file, 40);
    file.setIndices(indices);
    const Scene scene = file.load();
    RC_ASSERT(getVertexNumbers(scene) == indices);
    RC_ASSERT(scene.meshes[0].vertices.size() == std::set(indices.begin(), indices.end()).size());
}

RC_GTEST_PROP(GltfMesh, SparseValuesReplaceTheDenseOnesOrZeros, (bool dense)) {
    const auto replaced = *rc::gen::container<std::vector<bool>>(12, rc::gen::arbitrary<bool>());
    std::vector<vec3> expected(12, vec3(dense ? 5 : 0));
    GltfFile file;
    file.setAttribute("POSITION", expected);
    std::vector<uint16_t> indices;
    std::vector<vec3> values;
    for (uint16_t i = 0; i < 12; ++i) {
        if (replaced[i]) {
            indices.push_back(i);
            expected[i] = values.emplace_back(i, -1, 9);
        }
    }
    file.json["accessors"][1]["sparse"] = addSparse(file, kUnsignedShort, indices, toBytes(values));
    if (!dense)
        file.json["accessors"][1].erase("bufferView");
    RC_ASSERT(getCornerPositions(file.load().meshes.at(0)) == expected);
}

TEST(GltfMesh, IndicesCanBeSparseAlone) {
    GltfFile file;
    setNumberedVertices(file, 9);
    const Json sparse = addSparse<uint8_t>(file, kUnsignedByte, {0, 2}, toBytes<uint16_t>({8, 5}));
    file.primitive()["indices"] = file.add(
        "accessors", {{"componentType", kUnsignedShort}, {"type", "SCALAR"}, {"count", 3}, {"sparse", sparse}});
    EXPECT_EQ(getVertexNumbers(file.load()), (std::vector<uint32_t>{8, 0, 5}));
}

TEST(GltfMesh, RefusesBrokenSparseIndices) {
    for (const std::vector<uint8_t>& indices : {std::vector<uint8_t>{0, 3}, {1, 1}, {2, 0}}) {
        GltfFile file;
        file.json["accessors"][0]["sparse"] = addSparse(file, kUnsignedByte, indices, toBytes(std::vector(2, vec3(1))));
        EXPECT_TRUE(file.isRefused("is out of range or out of order"));
        file.set("/accessors/0/sparse/count", "3");
        EXPECT_TRUE(file.isRefused("accessor 0: it reaches past the end of its buffer view"));
    }
}

TEST(GltfMesh, StripsAndFansKeepOneWinding) {
    GltfFile file;
    setNumberedVertices(file, 5);
    file.primitive()["mode"] = 5;
    EXPECT_EQ(getVertexNumbers(file.load()), (std::vector<uint32_t>{0, 1, 2, 1, 3, 2, 2, 3, 4}));
    file.primitive()["mode"] = 6;
    file.setIndices({4, 0, 1, 3});
    EXPECT_EQ(getVertexNumbers(file.load()), (std::vector<uint32_t>{0, 1, 4, 1, 3, 4}));
}

TEST(GltfMesh, PointsAndLinesBecomeLists) {
    GltfFile file;
    setNumberedVertices(file, 4);
    file.setIndices({3, 0, 1, 2});
    const std::vector<std::vector<uint32_t>> byMode{
        {3, 0, 1, 2}, {3, 0, 1, 2}, {3, 0, 0, 1, 1, 2, 2, 3}, {3, 0, 0, 1, 1, 2}};
    for (size_t mode = 0; mode < byMode.size(); ++mode) {
        file.primitive()["mode"] = mode;
        const Scene scene = file.load();
        EXPECT_EQ(getVertexNumbers(scene), byMode[mode]);
        EXPECT_EQ(scene.meshes[0].topology, mode == 0 ? Mesh::Topology::Points : Mesh::Topology::Lines);
        EXPECT_FALSE(scene.materials.at(scene.meshes[0].material).unlit);
    }
}

TEST(GltfMesh, PointsAndLinesWithoutNormalsShareAnUnlitCopy) {
    GltfFile file;
    file.set("/materials/0/emissiveFactor", "[1, 0, 0]");
    file.json["meshes"][0]["primitives"] = Json::array();
    for (const int mode : {4, 0, 3})
        file.json["meshes"][0]["primitives"].push_back(
            {{"attributes", {{"POSITION", 0}}}, {"material", 0}, {"mode", mode}});
    const Scene scene = file.load();
    ASSERT_EQ(scene.materials.size(), 2);
    EXPECT_EQ(scene.materials[1], (Material{.emissive = {1, 0, 0}, .metallic = 1, .unlit = true}));
    for (size_t i = 0; i < 3; ++i)
        EXPECT_EQ(scene.meshes.at(i).material, i == 0 ? 0 : 1);
}

TEST(GltfMesh, ColorsFollowTheirVertices) {
    GltfFile file;
    EXPECT_TRUE(file.load().meshes.at(0).colors.empty());
    file.setIndices({2, 0, 1});
    file.setAttribute<3>("COLOR_0", {{1, 0, 0}, {0, 0.5, 0}, {0, 0, 1}});
    EXPECT_EQ(file.load().meshes.at(0).colors, (std::vector<vec4>{{0, 0, 1, 1}, {1, 0, 0, 1}, {0, 0.5, 0, 1}}));
    file.primitive()["attributes"]["COLOR_0"] =
        file.addAccessor(toBytes(std::vector(3, glm::u8vec4(255, 0, 51, 102))), kUnsignedByte, "VEC4", 3);
    file.json["accessors"].back()["normalized"] = true;
    EXPECT_EQ(file.load().meshes.at(0).colors, std::vector(3, vec4(1, 0, 0.2, 0.4)));
}

TEST(GltfMesh, NamesOnceWhatItLeavesOut) {
    GltfFile file;
    setNumberedVertices(file, 4);
    file.set("/meshes/0/primitives/-", R"({"attributes": {"NORMAL": 0}})");
    file.set("/meshes/0/primitives/-", R"({"attributes": {"POSITION": 0}, "mode": 1})");
    const Scene scene = file.load();
    EXPECT_EQ(scene.instances.size(), 2);
    EXPECT_EQ(getVertexNumbers(scene), (std::vector<uint32_t>{0, 1, 2}));
    EXPECT_EQ(scene.warnings,
              (Lines{"incomplete triangles and lines are left out", "primitives without positions are left out"}));
}

TEST(GltfMesh, GeneratesTangentsForANormalMap) {
    GltfFile file;
    file.setAttribute<2>("TEXCOORD_0", {{0, 0}, {0, -1}, {1, 0}}); // u runs along +Y, and up in the image is +X.
    file.json["materials"][0]["normalTexture"]["index"] =
        file.addTexture({{"bufferView", file.addView(encodePixelPng({128, 128, 255}))}});
    file.primitive()["material"] = 0;
    EXPECT_EQ(file.load().meshes.at(0).vertices.at(0).tangent, vec4(0, 1, 0, -1));

    file.setAttribute<2>("TEXCOORD_1", {{1, 0}, {0, 0}, {1, 1}});
    file.set("/materials/0/normalTexture/texCoord", "1");
    file.set("/materials/0/emissiveTexture/index", "0");
    EXPECT_EQ(file.load().meshes.at(0).vertices.at(0).tangent, vec4(-1, 0, 0, 1));
}

TEST(GltfMesh, RepairsNormalsTangentsAndUvs) {
    GltfFile file;
    file.setAttribute<3>("NORMAL", {{0, 0, 0}, {NAN, 0, 0}, {0, 0, 7}});
    file.setAttribute<4>("TANGENT", {{0, 0, 0, 0}, {0, 0, 1, 1}, {INFINITY, 0, 0, NAN}});
    file.setAttribute<2>("TEXCOORD_0", {{0, 0}, {NAN, 0}, {1, 1}});
    const Scene scene = file.load();
    EXPECT_TRUE(isSound(scene));
    for (const Vertex& vertex : scene.meshes.at(0).vertices)
        EXPECT_EQ(vertex.normal, vec3(0, 0, 1));
}

TEST(GltfMesh, RefusesBrokenData) {
    GltfFile file;
    file.setIndices({0, 1, 3});
    EXPECT_TRUE(file.isRefused("no valid geometry remains: mesh 0: the index 3 is out of range for 3 vertices"));
    file.setAttribute<3>("POSITION", {{0, 0, 0}, {0, NAN, 0}, {0, 0, 0}, {0, 0, 0}});
    EXPECT_TRUE(file.isRefused("no valid geometry remains: mesh 0: vertex 1: the position is not finite"));
    file.setAttribute("NORMAL", std::vector(3, vec3(1)));
    EXPECT_TRUE(file.isRefused("mesh 0: NORMAL has 3 elements and POSITION has 4"));
}

TEST(GltfMesh, RefusesASmallFileThatMultipliesIntoAHugeScene) {
    GltfFile file;
    file.json["meshes"][0]["primitives"] = std::vector(3000, file.primitive());
    file.json["nodes"] = std::vector(3000, Json{{"mesh", 0}});
    file.json.erase("scenes");
    EXPECT_TRUE(file.isRefused("the scene has more than 8388608 instances"));
    file.set("/nodes", R"([{"mesh": 0}])");
    file.set("/accessors/0", R"({"componentType": 5126, "type": "VEC3", "count": 900000})");
    EXPECT_TRUE(file.isRefused("the meshes have 900000000 triangles"));
}

} // namespace
} // namespace myriad::test
