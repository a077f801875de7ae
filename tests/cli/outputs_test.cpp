// No command loses a user's file.
#include "wall.h"

#include <myriad/core/file.h>
#include <myriad/core/image_file.h>

#include <fmt/format.h>

#include <csignal>

namespace myriad::test {
namespace {

namespace fs = std::filesystem;

class Outputs : public WallTest {
protected:
    /// Runs `script` with sh, in which "$0" is the program.
    Outcome runScript(const std::string& script) const {
        return runProgram("sh", fmt::format("-c '{}' \"{}\"", script, kProgram), "");
    }

    static inline const std::string kOverwritesInput = "would overwrite the input";
};

TEST_F(Outputs, NeverOverwriteTheSceneHoweverItIsSpelled) {
    fs::create_directory(directory / "inner");
    fs::create_directory_symlink(".", directory / "here");
    fs::create_symlink("wall.gltf", directory / "symbolic.json");
    fs::create_hard_link(directory / "wall.gltf", directory / "hard.json");
    for (const std::string& path : std::vector<std::string>{"wall.gltf", "./inner/../wall.gltf", "here/wall.gltf",
                                                            "symbolic.json", "hard.json", directory / "wall.gltf"})
        EXPECT_TRUE(fails("render wall.gltf -o a.png --stats " + path, 2, kOverwritesInput)) << path;
    EXPECT_TRUE(fails("view wall.gltf --stats wall.gltf", 2, kOverwritesInput));
    for (const std::string benchmark : {"lights", "frame", "voxels", "load", "paths"})
        EXPECT_TRUE(fails(fmt::format("bench {} wall.gltf --json wall.gltf", benchmark), 2, kOverwritesInput));
    ASSERT_TRUE(succeeds("voxelize wall.gltf --resolution 4 -o art.vox"));
    EXPECT_TRUE(fails("voxelize art.vox -o ./art.vox", 2, kOverwritesInput));
}

TEST_F(Outputs, NeverOverwriteAFileThatTheSceneReads) {
    writeImage(directory / "oak.png", Image({2, 2}, vec4(1)));
    writeFile(directory / "a.mtl", "newmtl oak\nmap_Kd oak.png\n");
    writeFile(directory / "a.obj", "mtllib a.mtl\nusemtl oak\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
    EXPECT_TRUE(fails("render a.obj -o oak.png", 2, kOverwritesInput));
    EXPECT_TRUE(fails("render a.obj -o a.png --stats a.mtl", 2, kOverwritesInput));
    EXPECT_TRUE(fails("render wall.gltf -o a.png --stats wall.bin", 2, kOverwritesInput));
    for (const std::string benchmark : {"lights", "frame", "voxels", "load", "paths"})
        EXPECT_TRUE(fails(fmt::format("bench {} wall.gltf --json wall.bin", benchmark), 2, kOverwritesInput));
}

TEST_F(Outputs, NeverOverwriteTheInputOfAnOption) {
    writeImage(directory / "a.pfm", Image({4, 2}, vec4(1)));
    writeImage(directory / "b.pfm", Image({4, 2}, vec4(1)));
    writeFile(directory / "lamps.ply", "ply");
    EXPECT_TRUE(fails("render wall.gltf --environment a.pfm -o a.pfm", 2, kOverwritesInput));
    EXPECT_TRUE(fails("render wall.gltf --renderer path --aperture a.pfm -o a.pfm", 2, kOverwritesInput));
    EXPECT_TRUE(
        fails("render wall.gltf --lights lamps.ply --lights 5 -o a.png --stats lamps.ply", 2, kOverwritesInput));
    EXPECT_TRUE(fails("diff a.pfm b.pfm --heatmap a.pfm", 2, kOverwritesInput));
    EXPECT_TRUE(fails("diff a.pfm b.pfm --heatmap b.pfm", 2, kOverwritesInput));
}

TEST_F(Outputs, CannotShareAPath) {
    fs::create_symlink("new.png", directory / "dangling.json");
    for (const std::string path : {"new.png", "./new.png", "dangling.json"})
        EXPECT_TRUE(fails("render wall.gltf -o new.png --stats " + path, 2, "two outputs cannot be the same file"));
}

TEST_F(Outputs, AReadOnlyFileIsRefusedBeforeRendering) {
    writeFile(directory / "final.png", "approved");
    fs::permissions(directory / "final.png", fs::perms::owner_read);
    EXPECT_TRUE(fails("render wall.gltf -o final.png", 1, "final.png: cannot write: the file is read-only",
                      kWithoutVulkan + kWithoutEgl));
}

TEST_F(Outputs, AFailedWriteToStandardOutputIsAFailure) {
    writeImage(directory / "a.pfm", Image({4, 2}, vec4(1)));
    for (const std::string command : {"--version", "diff a.pfm a.pfm", "voxelize wall.gltf --resolution 4 -o a.vox"}) {
        for (const std::string redirection : {">/dev/full", ">&-"}) {
            const Outcome outcome = runScript(fmt::format(R"("$0" {} {})", command, redirection));
            EXPECT_EQ(outcome.status, 1) << command << " " << redirection;
            EXPECT_EQ(outcome.err, "myriad: cannot write to standard output\n");
        }
    }
}

TEST_F(Outputs, ASignalLeavesNoTemporaryFile) {
    // The benchmark's temporary scene exists while it is read, which a large image makes long enough to interrupt.
    writeImage(directory / "large.png", Image({1024, 1024}, vec4(1)));
    nlohmann::json gltf = json("wall.gltf");
    gltf.merge_patch(R"({"images": [{"uri": "large.png"}], "textures": [{"source": 0}]})"_json);
    gltf["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["index"] = 0;
    writeFile(directory / "wall.gltf", gltf.dump());
    fs::create_directory(directory / "temporary");
    for (const int number : {SIGTERM, SIGINT, SIGHUP}) {
        const Outcome outcome = runScript(fmt::format(
            R"sh((while kill -0 $$ && [ -z "$(ls -A temporary)" ]; do :; done; kill -{} $$) & TMPDIR=temporary exec env --default-signal "$0" bench load wall.gltf)sh",
            number));
        EXPECT_EQ(outcome.status, 128 + number) << outcome.err;
        EXPECT_TRUE(fs::is_empty(directory / "temporary"));
    }
}

TEST_F(Outputs, AFileSizeLimitLeavesNoTemporaryFile) {
    EXPECT_TRUE(fails("voxelize wall.gltf -o a.vox", 1, "a.vox: cannot write: File too large", "ulimit -f 1 &&"));
}

TEST_F(Outputs, ACopyOfAVoxFileNamesWhatItLacks) {
    ASSERT_TRUE(succeeds("voxelize wall.gltf --resolution 4 -o ours.vox"));
    EXPECT_TRUE(succeeds("voxelize ours.vox -o complete.vox"));

    // A camera chunk has an ID and an empty dictionary. The size of the root chunk's children is at byte 16.
    const std::string camera("rCAM\x08\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0", 20);
    std::string bytes = readFile(directory / "ours.vox") + camera;
    const auto childrenSize = static_cast<uint32_t>(bytes.size() - 20);
    bytes.replace(16, 4, reinterpret_cast<const char*>(&childrenSize), 4);
    writeFile(directory / "art.vox", bytes);
    const Outcome outcome = run("voxelize art.vox -o copy.vox");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "myriad: warning: copy.vox lacks the original's cameras\n");
}

} // namespace
} // namespace myriad::test
