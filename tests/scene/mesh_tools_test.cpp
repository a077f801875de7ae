#include "scene_checks.h"

#include <myriad/scene/mesh_tools.h>

#include <rapidcheck/gtest.h>

#include <cmath>
#include <optional>
#include <vector>

namespace myriad::test {
namespace {

/// Two squares side by side that face +Z, from x = -1 to 1. The image is upright, with u given for each column.
Mesh makeTwoSquares(vec3 columnU) {
    Mesh mesh{.indices = {0, 2, 3, 0, 3, 1, 2, 4, 5, 2, 5, 3}};
    for (int column = 0; column < 3; ++column)
        for (int y = 0; y < 2; ++y)
            mesh.vertices.push_back(
                {.position = {column - 1, y, 0}, .normal = {0, 0, 1}, .uv = {columnU[column], 1 - y}});
    return mesh;
}

TEST(MeshTools, FlatNormalsFaceTheCounterClockwiseSide) {
    Mesh roof{.vertices = {{{0, 0, 0}}, {{2, 0, 0}}, {{0, 3, 0}}, {{0, 0, 4}}}, .indices = {0, 1, 2, 0, 1, 3}};
    const std::vector<vec3> corners = getCornerPositions(roof);
    flattenNormals(roof);
    EXPECT_EQ(getCornerPositions(roof), corners);
    for (size_t i = 0; i < 6; ++i)
        EXPECT_EQ(roof.vertices[roof.indices[i]].normal, i < 3 ? vec3(0, 0, 1) : vec3(0, -1, 0));
}

/// An open tube about Y. No two triangles share a vertex.
Mesh tube(int sides) {
    Mesh mesh;
    for (int side = 0; side < sides; ++side) {
        for (const ivec2 corner : {ivec2(0, 0), {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}}) {
            const double angle = 2 * kPi * ((side + corner.x) % sides) / sides;
            mesh.indices.push_back(static_cast<uint32_t>(mesh.vertices.size()));
            mesh.vertices.push_back({.position = {std::sin(angle), corner.y, std::cos(angle)}});
        }
    }
    return mesh;
}

TEST(MeshTools, SmoothNormalsRoundOffShallowEdgesOnly) {
    Mesh round = tube(10);
    smoothNormals(round);
    for (const Vertex& vertex : round.vertices)
        EXPECT_TRUE(isNear(vertex.normal, {vertex.position.x, 0, vertex.position.z}));

    Mesh smoothed = tube(8);
    Mesh flat = smoothed;
    smoothNormals(smoothed);
    flattenNormals(flat);
    for (size_t i = 0; i < flat.indices.size(); ++i)
        EXPECT_TRUE(isNear(smoothed.vertices[smoothed.indices[i]].normal, flat.vertices[i].normal));
}

TEST(MeshTools, SmoothingSplitsOnlyTheVerticesOnACrease) {
    Mesh mesh = makeTwoSquares({0, 0.5, 1});
    smoothNormals(mesh);
    EXPECT_EQ(mesh.vertices.size(), 6);
    for (Vertex& vertex : mesh.vertices)
        vertex.position.z = std::abs(vertex.position.x);
    smoothNormals(mesh);
    EXPECT_EQ(mesh.vertices.size(), 8);
}

TEST(MeshTools, TheBitangentPointsUpInTheImage) {
    Mesh mesh = makeTwoSquares({0, 0.5, 1});
    generateTangents(mesh);
    ASSERT_EQ(mesh.vertices.size(), 6);
    for (const Vertex& vertex : mesh.vertices)
        EXPECT_EQ(vertex.tangent, vec4(1, 0, 0, 1));
}

TEST(MeshTools, TheSeamOfAMirroredTextureIsSplit) {
    Mesh mesh = makeTwoSquares({0, 1, 0});
    const std::vector<vec3> corners = getCornerPositions(mesh);
    generateTangents(mesh);
    EXPECT_EQ(mesh.vertices.size(), 8);
    EXPECT_EQ(getCornerPositions(mesh), corners);
    for (size_t i = 0; i < 12; ++i)
        EXPECT_EQ(mesh.vertices[mesh.indices[i]].tangent, i < 6 ? vec4(1, 0, 0, 1) : vec4(-1, 0, 0, -1));
}

TEST(MeshTools, RepairsKeepValidVectors) {
    Mesh mesh = makeTwoSquares({1, 0.5, 0});
    mesh.vertices[0].normal = vec3(0);
    mesh.vertices[1].normal = {0, 3, 4};
    mesh.vertices[2].tangent = vec4(0);
    mesh.vertices[3].tangent = {0, 2, 1, -0.5};
    repairNormals(mesh);
    repairTangents(mesh, {});
    EXPECT_EQ(mesh.vertices[0].normal, vec3(0, 0, 1));
    EXPECT_TRUE(isNear(mesh.vertices[1].normal, {0, 0.6, 0.8}));
    EXPECT_EQ(mesh.vertices[2].tangent, vec4(-1, 0, 0, -1));
    EXPECT_EQ(mesh.vertices[3].tangent, vec4(0, 1, 0, -1));
}

RC_GTEST_PROP(MeshTools, DegenerateMeshesGetSoundFrames, (bool normalMapped)) {
    const auto finite = rc::gen::element(0.0F, 0.0F, 1.0F, -1.0F, 0.3F, 1e-40F, 3e38F, -3e38F);
    const auto any = rc::gen::oneOf(finite, finite, rc::gen::element(NAN, INFINITY));
    Mesh mesh;
    for (int i = 0; i < 5; ++i)
        mesh.vertices.push_back(
            {{*finite, *finite, *finite}, {*any, *any, *any}, {*any, *any, *any, *any}, {*finite, *finite}});
    mesh.indices = *rc::gen::container<std::vector<uint32_t>>(12, rc::gen::element(0U, 1U, 2U, 3U, 4U));

    mesh.colors.resize(5);
    const Material material{.normalMap = normalMapped ? std::optional(Map()) : std::nullopt};

    for (const auto setNormals : {flattenNormals, smoothNormals, repairNormals}) {
        for (const auto setTangents : {supplyTangents, repairTangents}) {
            Mesh result = mesh;
            setNormals(result);
            setTangents(result, material);
            RC_ASSERT(static_cast<bool>(isSound(result)));
            RC_ASSERT(getCornerPositions(result) == getCornerPositions(mesh));
        }
    }
}

} // namespace
} // namespace myriad::test
