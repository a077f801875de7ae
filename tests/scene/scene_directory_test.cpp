// A scene reads only under its own directory, and under those that its user allows.
#include "gltf_file.h"

#include <myriad/core/error.h>
#include <myriad/core/file.h>
#include <myriad/scene/load.h>

#include <filesystem>
#include <string>
#include <vector>

namespace myriad::test {
namespace {

namespace fs = std::filesystem;

/// The scene lies in `model`. Beside that is `model-2`, to which two links in `model` lead.
class Confinement : public testing::Test {
protected:
    Confinement() {
        for (const fs::path& directory : {inside / "parts", outside}) {
            fs::create_directories(directory);
            writeFile(directory / "a.bin", file.buffer);
            writeFile(directory / "a.png", encodePixelPng({1, 2, 3}));
            writeFile(directory / "a.mtl", "newmtl paint\nKd 1 0 0\n");
        }
        fs::create_directory_symlink(outside, inside / "door");
        fs::create_symlink("../model-2/a.bin", inside / "link.bin");
    }

    Scene load(const char* name, const std::string& text, const std::vector<fs::path>& allowed = {}) const {
        writeFile(inside / name, text);
        return loadScene(inside / name, {.allowedFolders = allowed});
    }

    Scene loadObj(const std::string& library, const std::vector<fs::path>& allowed = {}) const {
        return load("a.obj", "mtllib " + library + "\nusemtl paint\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", allowed);
    }

    static bool hasRefusalWarning(const Scene& scene) {
        return scene.warnings.size() == 1 && scene.warnings[0].find(kRefusal) != std::string::npos;
    }

    static constexpr const char* kRefusal = "outside the scene's directory: allow its own with --allow-folder";
    GltfFile file;
    const fs::path inside = file.directory / "model";
    const fs::path outside = file.directory / "model-2";
};

TEST_F(Confinement, ABufferOutsideNeedsItsDirectoryAllowed) {
    const std::string absolute = (outside / "a.bin").string();
    for (const std::string& uri :
         Lines{"../model-2/a.bin", "..\\model-2\\a.bin", "%2e%2E%2fmodel-2%5ca.bin", "parts/../../model-2/a.bin",
               "door/a.bin", "door/../model-2/a.bin", "link.bin", absolute, "file://" + absolute}) {
        EXPECT_TRUE(failsWith([&] { load("a.gltf", file.asText(uri)); }, kRefusal)) << uri;
        EXPECT_TRUE(failsWith([&] { load("a.gltf", file.asText(uri), {inside / "parts"}); }, kRefusal)) << uri;
        for (const fs::path& allowed : {outside / "", fs::path("/")})
            EXPECT_EQ(load("a.gltf", file.asText(uri), {allowed}).meshes.size(), 1) << uri;
    }
}

TEST_F(Confinement, AMissingFileRevealsNothingAboutOutsideFiles) {
    for (const char* uri : {"../model-2/absent.bin", "door/absent.bin", "absent/../../model-2/a.bin"})
        EXPECT_TRUE(failsWith([&] { load("a.gltf", file.asText(uri)); }, kRefusal)) << uri;
    EXPECT_TRUE(failsWith([&] { load("a.gltf", file.asText("absent/../link.bin")); }, "link.bin: cannot read"));
    EXPECT_TRUE(failsWith([&] { load("a.gltf", "", {outside / "absent"}); }, "absent: No such file"));
}

TEST_F(Confinement, AnyPathToAFileInsideIsAllowed) {
    fs::create_symlink("parts/a.bin", inside / "near.bin");
    for (const std::string& uri :
         Lines{"near.bin", "parts/../parts/a.bin", "../model/parts/a.bin", inside / "near.bin"})
        EXPECT_EQ(load("a.gltf", file.asText(uri)).meshes.size(), 1) << uri;
    fs::create_directory_symlink(inside, file.directory / "shortcut");
    EXPECT_EQ(loadScene(file.directory / "shortcut/a.gltf").meshes.size(), 1);
}

TEST_F(Confinement, AGltfImageOutsideIsLeftOut) {
    file.json["materials"][0]["emissiveTexture"]["index"] = file.addTexture({{"uri", "../model-2/a.png"}});
    const Scene scene = load("a.gltf", file.asText("parts/a.bin"));
    EXPECT_TRUE(scene.images.empty() && hasRefusalWarning(scene));
    EXPECT_EQ(load("a.gltf", file.asText("parts/a.bin"), {outside}).images.size(), 1);
}

TEST_F(Confinement, AnObjLibraryOrMapOutsideIsLeftOut) {
    for (const std::string& directory : Lines{"../model-2/", "..\\model-2\\", "door/", outside / ""}) {
        const Scene plain = loadObj(directory + "a.mtl");
        EXPECT_TRUE(plain.materials.at(0).baseColor.g > 0 && hasRefusalWarning(plain)) << directory;
        EXPECT_EQ(loadObj(directory + "a.mtl", {outside}).materials.at(0).baseColor, vec4(1, 0, 0, 1)) << directory;

        writeFile(inside / "b.mtl", "newmtl paint\nmap_Kd parts/a.png\nmap_d " + directory + "a.png\n");
        const Scene bare = loadObj("b.mtl");
        EXPECT_TRUE(bare.images.empty() && hasRefusalWarning(bare)) << directory;
        EXPECT_EQ(loadObj("b.mtl", {outside}).images.size(), 1) << directory;
    }
}

TEST_F(Confinement, AnObjMapIsSearchedInsideIfItsPathLeadsOutside) {
    writeFile(inside / "parts/a.png", encodePixelPng({9, 9, 9}));
    for (const std::string& name : Lines{"../parts/a.png", "../door/a.png", outside / "a.png"}) {
        writeFile(inside / "parts/a.mtl", "newmtl paint\nmap_Kd " + name);
        const Scene scene = loadObj("parts/a.mtl");
        EXPECT_EQ(getMapTexel(scene, scene.materials.at(0).baseColorMap).r, 9) << name;
    }
}

} // namespace
} // namespace myriad::test
