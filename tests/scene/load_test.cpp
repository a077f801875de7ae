#include "gltf_file.h"

#include <myriad/core/error.h>
#include <myriad/core/file.h>
#include <myriad/scene/load.h>

#include <rapidcheck/gtest.h>

#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

namespace myriad::test {
namespace {

bool hasDefaultTriangle(const Scene& scene) {
    return scene.instances.size() == 1 && scene.warnings.empty() &&
           getCornerPositions(scene.meshes.at(0)) == std::vector<vec3>{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
}

/// Gives the triangle one object of every kind, for tests to break.
void addOneOfEachObject(GltfFile& file) {
    file.setIndices({0, 1, 2});
    file.setAttribute<2>("TEXCOORD_0", {{0, 0}, {1, 0}, {0, 1}});
    file.addTexture({{"bufferView", file.addView(encodePixelPng({1, 2, 3}))}});
    file.set("/textures/0/sampler", "0");
    file.set("/samplers/0", R"({"wrapS": 10497})");
    file.set("/materials/0", R"({"normalTexture": {"index": 0}, "emissiveFactor": [0, 0, 1]})");
    file.set("/meshes/0/primitives/0/material", "0");
    file.set("/cameras/0", R"({"type": "perspective", "perspective": {"yfov": 1, "znear": 1}})");
    file.set("/extensions/KHR_lights_punctual/lights/0", R"({"type": "spot", "spot": {"outerConeAngle": 1}})");
    file.set("/nodes/0/children", "[1]");
    file.set("/nodes/1", R"({"camera": 0, "scale": [1, 2, 3], "extensions": {"KHR_lights_punctual": {"light": 0}}})");
    file.set("/accessors/2/sparse", R"({"count": 2, "indices": {"bufferView": 1, "componentType": 5125},
                                        "values": {"bufferView": 0, "byteOffset": 4}})");
    file.set("/materials/0/extensions", R"({"KHR_materials_ior": {"ior": 2}, "KHR_materials_specular": {
        "specularColorFactor": [1, 1, 1], "specularTexture": {"index": 0, "extensions": {"KHR_texture_transform": {
            "texCoord": 1, "rotation": 1, "scale": [1, 2]}}}}})");
    file.primitive()["attributes"]["JOINTS_0"] = file.addAccessor(std::string(12, '\0'), kUnsignedByte, "VEC4", 3);
    file.setAttribute("WEIGHTS_0", std::vector(3, vec4(1, 0, 0, 0)));
    file.setAttribute("COLOR_0", std::vector(3, vec3(1)));
    file.set("/skins/0/joints", "[0]");
    file.json["skins"][0]["inverseBindMatrices"] = file.addAccessor(toBytes<mat4>({mat4(1)}), kFloat, "MAT4", 1);
    file.set("/nodes/0/skin", "0");
    file.set("/meshes/0/primitives/0/targets", R"([{"COLOR_0": 0}])");
    file.set("/meshes/0/weights", "[1]");
    file.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["SCALE"] =
        file.addVectors<3>({vec3(1)});
}

bool loadsValidOrThrows(const GltfFile& file, std::string_view glb) {
    try {
        return isSound(file.loadBytes("scene.glb", glb));
    } catch (const Error&) {
        return failsWith([&] { file.loadBytes("scene.glb", glb); }, "scene.glb: ");
    }
}

TEST(Load, PicksTheLoaderByExtensionInAnyCase) {
    const GltfFile file;
    EXPECT_TRUE(hasDefaultTriangle(file.loadBytes("Café $HOME.GLB", file.asGlb())));
    EXPECT_TRUE(hasDefaultTriangle(
        file.loadBytes("a.GlTf", file.asText(encodeDataUri("application/gltf-buffer", file.buffer)))));
    EXPECT_TRUE(failsWith([] { loadScene("a.fbx"); }, "a.fbx: a scene's name must end in .gltf, .glb, .obj or .ply"));
    EXPECT_TRUE(failsWith([&] { loadScene(file.directory / "absent.glb"); }, "absent.glb: cannot read: No such file"));
}

TEST(Load, OnlyTheExactWordNamesTheAtrium) {
    EXPECT_FALSE(loadScene("atrium").instances.empty());
    EXPECT_TRUE(failsWith([] { loadScene("./atrium"); }, ".obj or .ply, or be the word atrium"));
}

TEST(Load, FileNamesArePlainText) {
    for (const auto& [name, uri] : {std::pair{"a b é.bin", "a%20b%20%c3%A9.bin"},
                                    {"a b é.bin", "a b é.bin"},
                                    {"a+b.bin", "a+b.bin"},
                                    {"100%.bin", "100%.bin"},
                                    {"a%20b.bin", "a%20b.bin"},
                                    {"~$HOME*`x`.bin", "~$HOME*`x`.bin"},
                                    {"parts/a.bin", "./parts/a.bin"},
                                    {"parts/a.bin", "parts\\a.bin"}}) {
        const GltfFile file;
        std::filesystem::create_directories(file.directory / "50%25 off/parts");
        writeFile(file.directory / "50%25 off" / name, file.buffer + "padding");
        EXPECT_TRUE(hasDefaultTriangle(file.loadBytes("50%25 off/scene.gltf", file.asText(uri)))) << uri;
    }
}

TEST(Load, AcceptsIntegersWrittenAsDecimalsAndAnyExtras) {
    GltfFile file;
    file.set("/accessors/0/count", "3.0");
    file.set("/nodes/0", R"({"mesh": 0e0, "camera": null, "extras": {"mesh": "oak"}})");
    file.json["nodes"][0]["name"] = "\\\"" + std::string(1000, '[');
    EXPECT_TRUE(hasDefaultTriangle(file.load()));
}

TEST(Load, NamesAnIgnoredExtensionOnceAndRefusesARequiredOne) {
    GltfFile file;
    file.set("/extensionsUsed", R"(["EXT_fur", "KHR_lights_punctual", "EXT_fur"])");
    file.set("/nodes/0/extensions/EXT_fur", R"({"count": -1.5})");
    EXPECT_EQ(file.load().warnings, Lines{"the extension EXT_fur is ignored"});
    file.set("/extensionsRequired", R"(["EXT_fur"])");
    file.set("/buffers/1", R"({"byteLength": 4})"); // Only the extension could explain this, so it is named first.
    EXPECT_TRUE(file.isRefused("the required extension EXT_fur is not supported"));
}

TEST(Load, RefusesABrokenValueWithItsCause) {
    struct Damage {
        const char* pointer;
        const char* value;
        const char* cause;
    };
    const std::vector<Damage> damages{
        {"/asset", "{}", "not a glTF file"},
        {"/asset/version", R"("1.0")", "glTF version 1.0 is not supported"},
        {"/extensionsRequired", R"(["two\nlines"])", "two lines"},
        {"/scene", "1", "there is no scene 1: the file has 1"},
        {"/scenes/0/nodes/0", "7", "no valid geometry remains: scene 0: there is no node 7"},
        {"/nodes/0/mesh", "7", "no valid geometry remains: node 0: there is no mesh 7"},
        {"/nodes/0/mesh", "4294967296", R"(4294967296 is out of range for "mesh")"},
        {"/nodes/0/matrix", "[1, 0]", "matrix has 2 numbers instead of 16"},
        {"/nodes/0/rotation", "[1, 0, 0]", "rotation has 3 numbers instead of 4"},
        {"/nodes/0/scale", "[1e300, 1, 1]", "the transform of node 0 is too large"},
        {"/meshes/0/primitives/0", "{}", "'attributes' property is missing"},
        {"/meshes/0/primitives/0/mode", "7", "7 is not a primitive mode"},
        {"/meshes/0/primitives/0/indices", "9", "there is no accessor 9"},
        {"/meshes/0/primitives/0/attributes/POSITION", "1", "accessor 1: its type must be VEC3"},
        {"/materials/0/emissiveFactor/0", "1e300", "a factor of material 0 is too large"},
        {"/skins/0/joints", "[7]", "there is no node 7"},
        {"/skins/0/joints", "[0, 1]", "skin 0 has fewer inverse bind matrices than joints"},
        {"/skins/0/inverseBindMatrices", "0", "accessor 0: its type must be MAT4"},
        {"/meshes/0/primitives/0/attributes/WEIGHTS_0", "null", "JOINTS_0 has no WEIGHTS_0"},
        {"/meshes/0/primitives/0/targets/0/POSITION", "7", "a morph target's POSITION has 1 elements"},
        {"/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/TRANSLATION", "0", "have 1 of SCALE and 3 of"},
        {"/images/0/mimeType", R"("image/ktx2")", "KTX2 textures (KHR_texture_basisu) are not supported"},
        {"/textures/0", R"({"extensions": {"KHR_texture_basisu": {"source": 0}}})", "KTX2 textures"},
        {"/textures/0/source", "1e300", R"(out of range for "source")"},
        {"/accessors/0/count", "4", "accessor 0: it reaches past the end of its buffer view"},
        {"/accessors/0/count", "1e18", R"(out of range for "count")"},
        {"/accessors/0/byteOffset", "4", "accessor 0: it reaches past the end of its buffer view"},
        {"/accessors/0/byteOffset", "-4", R"(-4 is out of range for "byteOffset")"},
        {"/accessors/0/bufferView", "9", "there is no buffer view 9"},
        {"/accessors/0/componentType", "5124", "5124 is not a component type"},
        {"/accessors/0", R"({"componentType": 5126, "type": "VEC3", "count": 2e9})", "and no buffer view"},
        {"/accessors/1/componentType", "5126", "indices must be unsigned integers"},
        {"/bufferViews/0/byteStride", "8", "a stride of 8 is too small"},
        {"/bufferViews/0/buffer", "7", "there is no buffer 7"},
        {"/bufferViews/0/byteLength", "1e12", "buffer view 0 reaches past the end of its buffer"},
        {"/buffers/0/byteLength", "1e12", "buffer 0: scene.bin is cut short"},
        {"/buffers/0/uri", R"("absent.bin")", "absent.bin: cannot read: No such file"},
        {"/buffers/0/uri", R"("data:;base64,AA*A")", "buffer 0: its data URI is not valid base64"},
        {"/buffers/1", R"({"byteLength": 4})", "buffer 1: it has neither a URI nor a binary chunk"},
    };
    GltfFile file;
    addOneOfEachObject(file);
    ASSERT_TRUE(hasDefaultTriangle(file.load()));
    const Json intact = file.json;
    for (const auto& [pointer, value, cause] : damages) {
        file.json = intact;
        file.set(pointer, value);
        EXPECT_TRUE(file.isRefused(cause)) << pointer << " = " << value;
    }
}

TEST(Load, WarnsOfADanglingReferenceAndLoadsTheRest) {
    GltfFile file;
    addOneOfEachObject(file);
    file.json["scenes"][0]["nodes"].push_back(file.add("nodes", {{"mesh", 0}}));
    const Json intact = file.json;
    for (const auto& [pointer, value, cause] :
         {std::tuple{"/scenes/0/nodes/0", "7", "scene 0: there is no node 7"},
          {"/nodes/0/children/0", "7", "node 0: there is no node 7"},
          {"/nodes/0/mesh", "7", "node 0: there is no mesh 7"},
          {"/nodes/0/skin", "7", "node 0: there is no skin 7"},
          {"/nodes/1/camera", "7", "node 1: there is no camera 7"},
          {"/nodes/1/extensions/KHR_lights_punctual/light", "7", "node 1: there is no light 7"},
          {"/meshes/0/primitives/0/material", "7", "mesh 0: there is no material 7"},
          {"/meshes/0/primitives/0/attributes/JOINTS_0", "4", "mesh 0: vertex 0: joint 1 is out of range for 1 joints"},
          {"/materials/0/normalTexture/index", "7", "texture 7 is left out: there is no texture 7"},
          {"/textures/0/source", "7", "texture 0 is left out: there is no image 7"},
          {"/textures/0/sampler", "7", "texture 0: there is no sampler 7"},
          {"/bufferViews/3/byteOffset", "1e12", "image 0 is left out: buffer view 3 reaches past the end"}}) {
        SCOPED_TRACE(pointer);
        file.json = intact;
        file.set(pointer, value);
        const Scene scene = file.load();
        EXPECT_TRUE(scene.warnings.at(0).starts_with(cause)) << scene.warnings[0];
        EXPECT_EQ(computeArea(scene.meshes.at(scene.instances.at(0).mesh)), 0.5);
        EXPECT_TRUE(isSound(scene));
    }
}

TEST(Load, RefusesBadJsonInOneShortLine) {
    const GltfFile file;
    const auto refuses = [&](const std::string& text, const std::string& cause) {
        return failsWith([&] { file.loadBytes("bad.gltf", text); }, cause);
    };
    EXPECT_TRUE(refuses("", "bad.gltf: bad JSON"));
    EXPECT_TRUE(refuses("{\n\n  \"asset\": oops", "bad.gltf: bad JSON: parse error at line 3"));
    EXPECT_TRUE(refuses("[1, 2, 3]", "bad.gltf: not a glTF file"));
    EXPECT_TRUE(refuses('"' + std::string(100000, 'A'), "A...A"));
    EXPECT_TRUE(refuses(R"({"asset": {"version": "2.0"}, "extras": )" + std::string(100000, '[') +
                            std::string(100000, ']') + "}",
                        "bad.gltf: the JSON is nested more than 256 deep"));
}

TEST(Load, RefusesAGlbCutAtAnyByte) {
    const GltfFile file;
    const std::string glb = file.asGlb();
    for (size_t length = 4; length < glb.size(); ++length)
        ASSERT_TRUE(
            failsWith([&] { file.loadBytes("cut.glb", glb.substr(0, length)); }, "cut.glb: the file is cut short"))
            << length;
}

TEST(Load, SurvivesAnyValueAtAnyJsonPointer) {
    GltfFile file;
    addOneOfEachObject(file);
    const Json intact = file.json;
    const Json leaves = intact.flatten();
    std::set<std::string> pointers;
    for (const auto& leaf : leaves.items())
        for (Json::json_pointer pointer(leaf.key()); !pointer.empty(); pointer.pop_back())
            pointers.insert(pointer.to_string());
    for (const std::string& pointer : pointers) {
        for (const char* value : {"0", "1", "-1", "2147483647", "1e300", "null", "[]", "[[0]]", "{}", R"("text")"}) {
            file.json = intact;
            file.set(pointer, value);
            EXPECT_TRUE(loadsValidOrThrows(file, file.asGlb())) << pointer << " = " << value;
        }
    }
}

RC_GTEST_PROP(Load, SurvivesAChangedByte, (uint8_t byte)) {
    GltfFile file;
    addOneOfEachObject(file);
    std::string glb = file.asGlb();
    glb[*rc::gen::resize(rc::kNominalSize, rc::gen::inRange<size_t>(0, glb.size()))] = static_cast<char>(byte);
    RC_ASSERT(loadsValidOrThrows(file, glb));
}

} // namespace
} // namespace myriad::test
