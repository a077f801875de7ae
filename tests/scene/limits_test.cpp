// Small files that declare huge counts. Without the limits, each would take gigabytes or minutes.
#include "gltf_file.h"

#include <myriad/core/file.h>
#include <myriad/scene/limits.h>
#include <myriad/scene/load.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace myriad::test {
namespace {

std::string repeat(std::string_view text, size_t times) {
    std::string whole(text);
    while (whole.size() < text.size() * times)
        whole += whole;
    whole.resize(text.size() * times);
    return whole;
}

/// The zeros after `start` take no room on the disk.
void writeSparse(const std::filesystem::path& path, std::string_view start, size_t size) {
    writeFile(path, start);
    std::filesystem::resize_file(path, size);
}

class Limits : public testing::Test {
protected:
    testing::AssertionResult refuses(const char* name, const std::string& bytes, const std::string& cause) const {
        return failsWith([&] { file.loadBytes(name, bytes); }, cause);
    }

    GltfFile file;
};

TEST_F(Limits, AFileInAnyFormat) {
    for (const std::string name : {"a.glb", "a.obj", "a.ply"}) {
        writeSparse(file.directory / name, "", kMaxFileBytes + 1);
        EXPECT_TRUE(failsWith([&] { loadScene(file.directory / name); },
                              name + ": the file has 4294967297 bytes, and the limit is 4294967296"));
    }
}

TEST_F(Limits, OneFileBehindManyBuffers) {
    writeSparse(file.directory / "large.bin", "", kMaxFileBytes / 4);
    for (int i = 0; i < 4; ++i)
        file.add("buffers", {{"uri", "large.bin"}, {"byteLength", 1}});
    EXPECT_TRUE(file.isRefused("4294967332 bytes of buffers are too many"));
}

TEST_F(Limits, JsonValues) {
    EXPECT_TRUE(refuses("a.gltf", "[" + std::string(kMaxJsonValues, ','), "67108865 JSON values are too many"));
}

TEST_F(Limits, Materials) {
    const std::string cause = "262145 materials are too many: the limit is 262144";
    EXPECT_TRUE(refuses(
        "a.gltf", R"({"asset": {"version": "2.0"}, "materials": [0)" + repeat(",0", kMaxMaterials) + "]}", cause));
    writeFile(file.directory / "a.mtl", repeat("newmtl a\n", kMaxMaterials + 1));
    EXPECT_TRUE(file.loadBytes("a.obj", "mtllib a.mtl\nv 0 0 0").warnings.at(0).ends_with(cause));
}

TEST_F(Limits, AChainOfNodes) {
    std::string nodes;
    for (size_t child = 1; child <= kMaxNodeDepth; ++child)
        nodes += fmt::format(R"({{"children": [{}]}},)", child);
    EXPECT_TRUE(refuses("a.gltf", R"({"asset": {"version": "2.0"}, "nodes": [)" + nodes + "{}]}",
                        "65537 levels of nodes are too many"));
}

TEST_F(Limits, AMeshInManyPoses) {
    file.json["meshes"][0]["primitives"] = std::vector(1024, file.primitive());
    for (int pose = 0; pose < 1024; ++pose)
        file.add("nodes", {{"mesh", 0}, {"weights", {pose}}});
    file.json.erase("scenes");
    EXPECT_TRUE(file.isRefused("1049600 posed primitives and morph targets are too many"));
}

TEST_F(Limits, ManyInstancesOfALargeMesh) {
    file.set("/accessors/0", R"({"componentType": 5126, "type": "VEC3", "count": 900000})");
    file.set("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/TRANSLATION", "0");
    EXPECT_TRUE(file.isRefused("270000000000 triangles in all instances are too many"));
}

TEST_F(Limits, OneImageBehindManyTextures) {
    // A lossless WebP's header, for 16384 x 16384 pixels.
    const int view = file.addView({"RIFF\x1A\0\0\0WEBPVP8L\x0E\0\0\0\x2F\xFF\xFF\xFF\x0F\0\0\0\0\0\0\0\0\0", 34});
    for (int i = 0; i < 17; ++i)
        file.json["materials"][i]["emissiveTexture"]["index"] = file.addTexture({{"bufferView", view}});
    EXPECT_TRUE(file.isRefused("4563402752 pixels of textures are too many"));
}

TEST_F(Limits, TheCountsOfAPly) {
    const auto refusesCounts = [&](size_t vertices, size_t faces, const std::string& cause) {
        writeSparse(file.directory / "a.ply",
                    fmt::format("ply\nformat binary_big_endian 1.0\nelement vertex {}\nproperty char x\n"
                                "property char y\nproperty char z\nelement face {}\n"
                                "property list char char vertex_indices\nend_header\n",
                                vertices, faces),
                    4 * kMaxTriangles);
        return failsWith([&] { loadScene(file.directory / "a.ply"); }, cause);
    };
    EXPECT_TRUE(refusesCounts(kMaxTriangles + 1, 0, "134217729 vertices are too many"));
    EXPECT_TRUE(refusesCounts(3, kMaxTriangles + 1, "134217729 faces are too many"));
}

TEST_F(Limits, AConcavePolygon) {
    EXPECT_TRUE(refuses("a.obj",
                        "v 0 0 0\nv 4 0 0\nv 1 1 0\nv 0 4 0\nf" + repeat(" 1 2 3 4", kMaxConcaveCorners / 4 + 1),
                        "line 5: 65540 corners of a concave polygon are too many"));
}

} // namespace
} // namespace myriad::test
