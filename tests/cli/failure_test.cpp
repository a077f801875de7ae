#include "wall.h"

#include <myriad/core/error.h>
#include <myriad/core/file.h>
#include <myriad/core/image_file.h>

#include <unistd.h>

namespace myriad::test {
namespace {

class Failure : public WallTest {
protected:
    Failure() { writeFile(directory / "old.png", "a previous image"); }

    /// One output exists and one does not, and a failure must leave both so.
    static inline const std::string kRender = "render -o old.png --stats new.json ";
};

TEST_F(Failure, AMissingScene) {
    EXPECT_TRUE(fails(kRender + "'café noir.gltf'", 1, "café noir.gltf: cannot read: No such file"));
    EXPECT_TRUE(fails(kRender + "'two\nlines.gltf'", 1, "two lines.gltf"));
    EXPECT_TRUE(fails(kRender + "wall.bin", 1, "wall.bin: a scene's name must end in"));
    EXPECT_TRUE(fails("bench lights absent.glb --json new.json", 1, "absent.glb: cannot read"));
}

TEST_F(Failure, ABrokenScene) {
    writeFile(directory / "cut.gltf", readFile(directory / "wall.gltf").substr(0, 100));
    writeFile(directory / "empty.glb", "");
    EXPECT_TRUE(fails(kRender + "cut.gltf", 1, "cut.gltf: "));
    EXPECT_TRUE(fails(kRender + "empty.glb", 1, "empty.glb: "));
    writeFile(directory / "wall.bin", "too short");
    EXPECT_TRUE(fails(kRender + kWall, 1, "wall.bin"));
    std::filesystem::remove(directory / "wall.bin");
    EXPECT_TRUE(fails(kRender + kWall, 1, "wall.bin"));
}

TEST_F(Failure, AFaultInsideASceneIsNamed) {
    const nlohmann::json intact = json("wall.gltf");
    for (const auto& [pointer, value, cause] :
         {std::tuple{"/nodes/0/mesh", "9", "no valid geometry remains: node 0: there is no mesh 9"},
          {"/accessors/0/count", "2e9", "mesh 0: accessor 0: it reaches past the end"},
          {"/nodes/0/children", "[0]", "the nodes form a cycle"}}) {
        nlohmann::json gltf = intact;
        gltf[nlohmann::json::json_pointer(pointer)] = nlohmann::json::parse(value);
        writeFile(directory / "bad.gltf", gltf.dump());
        EXPECT_TRUE(fails(kRender + "bad.gltf", 1, std::string("bad.gltf: ") + cause));
    }
    for (const auto& [name, bytes, cause] :
         {std::tuple<std::string, std::string, std::string>{"deep.gltf", std::string(100000, '['),
                                                            "the JSON is nested"},
          {"a.obj", "v 0 0 0\nf 1 1 2", "no valid geometry remains: line 2: there is no vertex 2"},
          {"a.ply", "ply\nformat ascii 1.0\nelement vertex 9\nproperty int x\nend_header\n", "the file is cut short"},
          {"a.vox", "VOX 1", "the file is cut short"}}) {
        writeFile(directory / name, bytes);
        EXPECT_TRUE(fails(kRender + name, 1, fmt::format("{}: {}", name, cause)));
    }
    writeFile(directory / "wall.bin", std::string(48, '\xFF'));
    EXPECT_TRUE(fails(kRender + kWall, 1,
                      "wall.gltf: no valid geometry remains: mesh 0: vertex 0: the position is not finite"));
}

TEST_F(Failure, AMissingTextureIsOnlyAWarning) {
    nlohmann::json gltf = json("wall.gltf");
    gltf.merge_patch(R"({"images": [{"uri": "gone.png"}], "textures": [{"source": 0}]})"_json);
    gltf["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["index"] = 0;
    writeFile(directory / "wall.gltf", gltf.dump());
    const Outcome outcome = run("render -o a.pfm --show albedo" + kWall);
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err,
              "myriad: warning: wall.gltf: image 0 is left out: gone.png: cannot read: No such file or directory\n");
    EXPECT_EQ(vec3(image("a.pfm").at(20, 12)), kAlbedo);
}

TEST_F(Failure, AFileOutsideTheSceneDirectoryNamesTheOptionThatAllowsIt) {
    nlohmann::json gltf = json("wall.gltf");
    gltf["buffers"][0]["uri"] = "../wall.bin";
    std::filesystem::create_directory(directory / "my model");
    writeFile(directory / "my model/a.gltf", gltf.dump());
    const std::string voxelize = "voxelize -o a.vox --resolution 4 ";
    EXPECT_TRUE(fails(voxelize + "'my model/a.gltf'", 1, "wall.bin: it lies outside the scene's directory"));
    EXPECT_TRUE(fails(voxelize + "--allow-folder absent 'my model/a.gltf'", 2, "--allow-folder"));
    EXPECT_TRUE(succeeds(voxelize + "--allow-folder . --allow-folder 'my model' 'my model/a.gltf'"));
}

TEST_F(Failure, AnUnusableApi) {
    EXPECT_TRUE(fails(kRender + kWall + "--api vulkan", 1, "no usable device (vulkan: ", kWithoutVulkan));
    EXPECT_TRUE(fails(kRender + kWall + "--api gl", 1, "no usable device (gl: ", kWithoutEgl));
    EXPECT_TRUE(fails(kRender + kWall, 1, "; gles: ", kWithoutVulkan + kWithoutEgl));
    EXPECT_TRUE(fails(kRender + kWall + "--api gles --device 99", 1, "gles: its devices are numbered 0 to"));
}

TEST_F(Failure, TooManyLights) {
    EXPECT_TRUE(
        fails(kRender + kWall + "--lights 4194305", 2, "--lights 4194305: expected a whole number from 0 to 4194304"));
    nlohmann::json gltf = json("wall.gltf");
    gltf["extensions"]["KHR_lights_punctual"]["lights"][0] = {{"type", "point"}, {"range", 1}};
    gltf["nodes"][0]["extensions"]["KHR_lights_punctual"]["light"] = 0;
    writeFile(directory / "wall.gltf", gltf.dump());
    EXPECT_TRUE(fails(kRender + kWall + "--lights 4194304", 1, "4194305 lights are too many: the limit is 4194304"));
}

TEST_F(Failure, ABadOptionIsNamed) {
    const std::string render = kRender + kWall;
    for (const std::string option :
         {"--unknown", "--api metal", "--size 0x10", "--size 99999x99999", "--size 100", "--lights many",
          "--lights 1.5", "--eye 1,2", "--eye 1,nan,2", "--fov 180", "--cell-pixels 12", "--max-lights 1024",
          "--frames 0", "--show nothing", "--camera 0"})
        EXPECT_TRUE(fails(render + option, 2, option));
    EXPECT_TRUE(fails(render + "--target=0,0,2", 2, "--target"));
}

TEST_F(Failure, AMissingArgumentIsNamed) {
    EXPECT_TRUE(fails("", 2, "name a command"));
    EXPECT_TRUE(fails("bench", 2, "name a command"));
    EXPECT_TRUE(fails(kRender, 2, "SCENE"));
    EXPECT_TRUE(fails("render wall.gltf", 2, "--output"));
    EXPECT_TRUE(fails(kRender + kWall + "--lights", 2, "--lights"));
}

TEST_F(Failure, AnUnwritableOutput) {
    std::filesystem::create_directory(directory / "directory.png");
    EXPECT_TRUE(fails(kRender + kWall + "-o absent/a.png", 1, "absent/a.png: cannot write: No such file"));
    EXPECT_TRUE(fails(kRender + kWall + "-o directory.png", 1, "directory.png: cannot write"));
    EXPECT_TRUE(fails(kRender + kWall + "-o a.gif", 1, "a.gif"));
    EXPECT_TRUE(fails(kRender + kWall + "--stats absent/a.json", 1, "absent/a.json: cannot write"));
    EXPECT_TRUE(fails("bench lights" + kWall + "--json absent/a.json", 1, "absent/a.json: cannot write"));
}

TEST_F(Failure, AReadOnlyDirectory) {
    using std::filesystem::perms;
    std::filesystem::create_directory(directory / "locked");
    std::filesystem::permissions(directory / "locked", perms::owner_read | perms::owner_exec);
    const std::string asAnyUser = geteuid() == 0 ? "setpriv --bounding-set=-dac_override --inh-caps=-dac_override" : "";
    EXPECT_TRUE(fails(kRender + kWall + "-o locked/a.png", 1, "locked/a.png: cannot write: Permission", asAnyUser));
}

// A limit on a file's size ends a write halfway, as a full disk does.
TEST_F(Failure, InsufficientDiskSpace) {
    const std::string littleRoom = "trap '' XFSZ && ulimit -f 1 &&";
    writeImage(directory / "a.pfm", Image({64, 64}));
    writeFile(directory / "old.pfm", "a previous heat map");
    EXPECT_TRUE(fails("diff a.pfm a.pfm --heatmap old.pfm", 1, "old.pfm: cannot write: File too large", littleRoom));
    EXPECT_TRUE(fails("voxelize wall.gltf -o a.vox", 1, "a.vox: cannot write: File too large", littleRoom));
}

} // namespace
} // namespace myriad::test
