#include "gltf_file.h"

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include <algorithm>
#include <string>
#include <tuple>
#include <vector>

namespace myriad::test {
namespace {

const std::vector<vec3> kSlope{{1, 2, 3}, {-4, 0.5, 6}, {7, 8, -9}};

/// Adds a view of a buffer that has no data, and what `encode` writes as its packed form.
template <class Encode>
int addMeshoptView(GltfFile& file, const char* mode, const char* filter, size_t stride, const Encode& encode) {
    std::string bytes(1000, '\0');
    bytes.resize(encode(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size()));
    const int view = file.addView(bytes);
    Json packing = file.json["bufferViews"][view];
    packing.update({{"mode", mode}, {"filter", filter}, {"byteStride", stride}, {"count", 3}});
    file.json["bufferViews"][view] = {
        {"buffer", 1}, {"byteLength", 3 * stride}, {"extensions", {{"EXT_meshopt_compression", packing}}}};
    file.set("/buffers/1", R"({"byteLength": 99, "extensions": {"EXT_meshopt_compression": {"fallback": true}}})");
    return view;
}

void packPositions(GltfFile& file) {
    std::vector<vec3> filtered(3);
#if MESHOPTIMIZER_VERSION >= 200
    meshopt_encodeFilterExp(filtered.data(), 3, sizeof(vec3), 20, &kSlope[0].x, meshopt_EncodeExpSharedVector);
#else
    meshopt_encodeFilterExp(filtered.data(), 3, sizeof(vec3), 20, &kSlope[0].x);
#endif
    file.json["accessors"][0]["bufferView"] =
        addMeshoptView(file, "ATTRIBUTES", "EXPONENTIAL", sizeof(vec3), [&](unsigned char* bytes, size_t room) {
            return meshopt_encodeVertexBuffer(bytes, room, filtered.data(), 3, sizeof(vec3));
        });
}

void packWithDraco(GltfFile& file) {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(1);
    const std::vector<glm::u8vec3> colors(3, {255, 51, 0});
    const int color = builder.AddAttribute(draco::GeometryAttribute::COLOR, 3, draco::DT_UINT8);
    const int position = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    builder.SetPerFaceAttributeValueForFace(color, draco::FaceIndex(0), colors.data());
    builder.SetAttributeValuesForFace(position, draco::FaceIndex(0), kSlope.data(), &kSlope[1], &kSlope[2]);
    draco::EncoderBuffer bytes;
    ASSERT_TRUE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &bytes).ok());

    file.set("/accessors", R"([{"componentType": 5126, "type": "VEC3", "count": 3},
                               {"componentType": 5121, "type": "VEC3", "count": 3, "normalized": true}])");
    file.primitive()["attributes"]["COLOR_0"] = 1;
    file.primitive()["extensions"]["KHR_draco_mesh_compression"] = {
        {"bufferView", file.addView({bytes.data(), bytes.size()})},
        {"attributes", {{"POSITION", position}, {"COLOR_0", color}}}};
}

TEST(GltfCompression, MeshoptUnpacksFilteredAttributesAndBothKindsOfIndices) {
    const std::vector<uint32_t> indices{0, 2, 1};
    for (const bool triangles : {true, false}) {
        GltfFile file;
        packPositions(file);
        file.setIndices({0, 0, 0});
        file.json["accessors"][1]["bufferView"] = addMeshoptView(
            file, triangles ? "TRIANGLES" : "INDICES", "NONE", 4, [&](unsigned char* bytes, size_t room) {
                return triangles ? meshopt_encodeIndexBuffer(bytes, room, indices.data(), 3)
                                 : meshopt_encodeIndexSequence(bytes, room, indices.data(), 3);
            });
        EXPECT_EQ(getCornerPositions(file.load().meshes.at(0)), (std::vector{kSlope[0], kSlope[2], kSlope[1]}));
    }
}

TEST(GltfCompression, AMeshoptFallbackBufferNeedsNoTag) {
    for (const char* buffer : {R"({"byteLength": 99})", R"({"byteLength": 99, "uri": "absent.fallback.bin"})"}) {
        GltfFile file;
        packPositions(file);
        file.set("/buffers/1", buffer);
        EXPECT_EQ(getCornerPositions(file.load().meshes.at(0)), kSlope) << buffer;
        EXPECT_EQ(getCornerPositions(file.loadBytes("scene.glb", file.asGlb()).meshes.at(0)), kSlope) << buffer;
        file.add("bufferViews", {{"buffer", 1}, {"byteLength", 4}}); // An uncompressed view needs the data.
        EXPECT_TRUE(file.isRefused("buffer 1: ")) << buffer;
    }
}

TEST(GltfCompression, RefusesBrokenMeshopt) {
    for (const auto& [key, value, cause] :
         {std::tuple{"byteStride", "6", "its count or stride does not suit ATTRIBUTES"},
          {"mode", R"("INDICES")", "its count or stride does not suit INDICES"},
          {"mode", R"("ZIP")", "\"ZIP\" is not a meshopt mode"},
          {"filter", R"("QUATERNION")", "its count or stride does not suit QUATERNION"},
          {"count", "2e9", "its count of 2000000000 is more than the file can hold"},
          {"byteLength", "40", "its meshopt data is broken"},
          {"byteOffset", "4e9", "it reaches past the end of its buffer"},
          {"buffer", "1", "it reaches past the end of its buffer"}}) {
        GltfFile file;
        packPositions(file);
        file.set(std::string("/bufferViews/1/extensions/EXT_meshopt_compression/") + key, value);
        EXPECT_TRUE(file.isRefused(std::string("buffer view 1: ") + cause)) << key;
    }
}

TEST(GltfCompression, DracoKeepsTheAccessorsMeaning) {
    GltfFile file;
    packWithDraco(file);
    const Mesh mesh = file.load().meshes.at(0);
    EXPECT_TRUE(std::ranges::is_permutation(getCornerPositions(mesh), kSlope));
    EXPECT_TRUE(
        isNear(mesh.vertices[0].normal, glm::normalize(glm::cross(kSlope[1] - kSlope[0], kSlope[2] - kSlope[0]))));
    EXPECT_EQ(mesh.colors, std::vector(3, vec4(1, 0.2, 0, 1)));
}

TEST(GltfCompression, RefusesBrokenDraco) {
    GltfFile file;
    packWithDraco(file);
    file.set("/meshes/0/primitives/0/extensions/KHR_draco_mesh_compression/attributes/POSITION", "7");
    EXPECT_TRUE(file.isRefused("Draco attribute 7 is missing"));
    file.set("/bufferViews/1/byteLength", "20");
    EXPECT_TRUE(file.isRefused("buffer view 1: its Draco data is broken"));
}

TEST(GltfCompression, RefusesDracoThatUnpacksWithoutBound) {
    using namespace std::string_literals;
    const std::string many = "\x80\x80\x80\x20"; // 2^26 as a varint.
    const std::string sequential = "DRACO\2\2\1\0\0\0"s;
    const std::string edgebreaker = "DRACO\2\2\1\1\0\0\0"s;
    // 21,845 faces over 65,535 points, their raw indices, and one decoder of two attributes of 255 floats each.
    const std::string wide = "\xD5\xAA\1\xFF\xFF\3\1" + std::string(131070, '\0') + "\1\2\4\x09\xFF\0\0\4\x09\xFF\0\1"s;
    const Lines streams{sequential + many + "\3", edgebreaker + "\3" + many, sequential + wide};
    for (const std::string& stream : streams) {
        GltfFile file;
        file.primitive()["extensions"]["KHR_draco_mesh_compression"]["bufferView"] =
            file.addView(stream + std::string(16, '\0'));
        EXPECT_TRUE(file.isRefused("buffer view 1: the Draco data unpacks to more than")) << stream.size();
    }
}

} // namespace
} // namespace myriad::test
