#include "parity/inputs.h"
#include "support/files.h"
#include "voxels.h"

#include <myriad/core/error.h>
#include <myriad/core/file.h>
#include <myriad/voxel/vox.h>

#include <algorithm>

namespace myriad::test {
namespace {

std::string serializeWords(std::initializer_list<int32_t> values) {
    return {reinterpret_cast<const char*>(values.begin()), 4 * values.size()};
}

std::string serializeString(const std::string& text) {
    return serializeWords({static_cast<int32_t>(text.size())}) + text;
}

std::string serializeChunk(const char* name, const std::string& contents) {
    return fmt::format("{}{}{}", name, serializeWords({static_cast<int32_t>(contents.size()), 0}), contents);
}

std::string serializeTransformNode(int id, int child, const std::string& rotation, const std::string& translation,
                                   int layer = -1) {
    return serializeChunk("nTRN", serializeWords({id, 0, child, -1, layer, 1, 2}) + serializeString("_r") +
                                      serializeString(rotation) + serializeString("_t") + serializeString(translation));
}

/// A model of 3 x 4 x 5, with index 1 at (0, 0, 0) and 255 at (2, 1, 4).
const std::string kModel = serializeChunk("SIZE", serializeWords({3, 4, 5})) +
                           serializeChunk("XYZI", serializeWords({2, 0x01000000, static_cast<int32_t>(0xFF040102)}));

class Vox : public testing::Test {
protected:
    VoxelGrid read(const std::string& chunks) {
        writeFile(directory / "a.vox",
                  fmt::format("VOX {}MAIN{}", serializeWords({150}), serializeWords({0}) + serializeString(chunks)));
        return readVox(directory / "a.vox");
    }
    Voxels readWorldVoxels(const std::string& chunks) {
        const VoxelGrid grid = read(chunks);
        return collectVoxels(grid, grid.origin);
    }

    TemporaryDirectory directory;
};

TEST_F(Vox, ReportsOmittedContent) {
    using Names = std::set<std::string>;
    const auto findOmitted = [&](const std::string& chunks) {
        read(chunks);
        Names omitted;
        readVox(directory / "a.vox", &omitted);
        return omitted;
    };
    const auto createMaterial = [](const std::string& type) {
        return serializeChunk("MATL", serializeWords({1, 1}) + serializeString("_type") + serializeString(type));
    };
    EXPECT_EQ(findOmitted(kModel + createMaterial("_diffuse") + createMaterial("_emit")), Names());
    EXPECT_EQ(findOmitted(kModel + createMaterial("_glass")), Names{"materials"});
    EXPECT_EQ(findOmitted(kModel + serializeChunk("MATT", serializeWords({1, 1, 0}))), Names{"materials"});
    EXPECT_EQ(findOmitted(kModel + kModel), Names{"hidden models"});
    EXPECT_EQ(findOmitted(kModel + serializeChunk("LAYR", serializeWords({0, 0, -1})) +
                          serializeChunk("rCAM", serializeWords({0, 0}))),
              Names({"cameras", "layers"}));
}

TEST_F(Vox, SingleModelConvertsToYUpAboutItsPivot) {
    EXPECT_EQ(readWorldVoxels(kModel), (Voxels{{{-1, -2, 1}, 1}, {{1, 2, 0}, 255}}));
    EXPECT_EQ(read(kModel).size(), ivec3(3, 5, 4));
}

TEST_F(Vox, TheFirstAndLastIndexWithAndWithoutAPalette) {
    const Palette defaultColors = read(kModel).palette;
    EXPECT_EQ(defaultColors[1].color, Srgb(255));
    EXPECT_EQ(defaultColors[2].color, Srgb(255, 255, 204));
    EXPECT_EQ(defaultColors[216].color, Srgb(238, 0, 0));
    EXPECT_EQ(defaultColors[255].color, Srgb(17));
    const Palette customColors =
        read(kModel + serializeChunk("RGBA", serializeWords({0x030201}) + std::string(1012, '\0') +
                                                 serializeWords({0x060504, 0x090909})))
            .palette;
    EXPECT_EQ(customColors[1].color, Srgb(1, 2, 3));
    EXPECT_EQ(customColors[255].color, Srgb(4, 5, 6));
}

TEST_F(Vox, ReadsAsymmetricModelInAll48Orientations) {
    std::array columns{0, 1, 2};
    do {
        for (int signs = 0; signs < 8; ++signs) {
            Voxels expected;
            for (const auto& [fromPivot, index] :
                 {std::pair{dvec3(-0.5, -1.5, -1.5), 1}, {dvec3(1.5, -0.5, 2.5), 255}}) {
                dvec3 center(10, -20, 30);
                for (int row = 0; row < 3; ++row)
                    center[row] += fromPivot[columns[row]] * (signs >> row & 1 ? -1 : 1);
                const ivec3 voxel = glm::floor(dvec3(center.x, center.z, -center.y));
                expected[{voxel.x, voxel.y, voxel.z}] = index;
            }
            const std::string rotation = std::to_string(columns[0] | columns[1] << 2 | signs << 4);
            EXPECT_EQ(readWorldVoxels(kModel + serializeTransformNode(0, 1, rotation, "10 -20 30") +
                                      serializeChunk("nSHP", serializeWords({1, 0, 1, 0, 0}))),
                      expected)
                << rotation;
        }
    } while (std::ranges::next_permutation(columns).found);
}

TEST_F(Vox, AppliesParentRotationAndSkipsHiddenLayers) {
    // The root rotates by 180 degrees about Z.
    const std::string graph =
        serializeTransformNode(0, 1, "52", "0 0 0") + serializeChunk("nGRP", serializeWords({1, 0, 2, 2, 3})) +
        serializeTransformNode(2, 4, "4", "10 0 0", 0) + serializeTransformNode(3, 4, "4", "50 0 0", 1) +
        serializeChunk("nSHP", serializeWords({4, 0, 1, 0, 0})) +
        serializeChunk("LAYR", serializeWords({1, 1}) + serializeString("_hidden") + serializeString("1"));
    EXPECT_EQ(readWorldVoxels(kModel + graph), (Voxels{{{-10, -2, -2}, 1}, {{-12, 2, -1}, 255}}));
}

TEST_F(Vox, MultiModelGridRoundTrips) {
    VoxelGrid grid({600, 257, 301});
    grid.origin = {-7, 3, 11};
    grid.palette[9] = {{1, 2, 3}, 5.3F};
    grid.palette[10] = {{1, 2, 3}, 1e30F};
    grid.palette[255] = {{4, 5, 6}, 100};
    parity::Rng rng(1);
    for (int i = 0; i < 5000; ++i)
        grid.set(rng.within({dvec3(0), {500, 257, 301}}), rng.word() % 255 + 1);
    writeVox(directory / "saved.vox", grid);
    const VoxelGrid reloaded = readVox(directory / "saved.vox");
    EXPECT_EQ(reloaded.size(), grid.size());
    EXPECT_EQ(reloaded.origin, grid.origin);
    EXPECT_EQ(reloaded.palette, grid.palette);
    EXPECT_EQ(collectVoxels(reloaded), collectVoxels(grid));
}

TEST_F(Vox, RejectsMalformedFilesWithSpecificErrors) {
    EXPECT_TRUE(failsWith([&] { read(""); }, "a.vox: a node or a model"));
    EXPECT_TRUE(failsWith([&] { read(kModel + serializeTransformNode(0, 0, "4", "")); }, "loops"));
    EXPECT_TRUE(failsWith([&] { read(kModel + serializeTransformNode(0, 1, "5", "")); }, "not a rotation"));
    EXPECT_TRUE(failsWith(
        [&] {
            read(serializeChunk("SIZE", serializeWords({1, 1, 1})) +
                 serializeChunk("XYZI", serializeWords({1, 0x01000001})));
        },
        "outside its model"));
    EXPECT_TRUE(failsWith([&] { read(serializeChunk("SIZE", serializeWords({1, 0, 1}))); }, "from 1 to 256"));
    for (size_t length = 1; length < 12; ++length)
        EXPECT_TRUE(failsWith([&] { read(kModel.substr(0, kModel.size() - length)); }, "cut short"));
}

TEST_F(Vox, InstancingCannotExhaustMemory) {
    // A voxel in each of the model's 32^3 bricks.
    std::string voxels;
    VoxelBox{.end = ivec3(32)}.forEach(
        [&](ivec3 at) { voxels += serializeWords({(at.x | at.y << 8 | at.z << 16) * 8 | 1 << 24}); });
    const auto serializeGraph = [&](int copies, int spacing) {
        std::string group = serializeWords({0, 0, copies});
        std::string nodes = serializeChunk("nSHP", serializeWords({1, 0, 1, 0, 0}));
        for (int i = 0; i < copies; ++i) {
            const ivec3 at = ivec3(i, i / 16, i / 256) % 16 * spacing;
            group += serializeWords({2 + i});
            nodes += serializeTransformNode(2 + i, 1, "4", fmt::format("{} {} {}", at.x, at.y, at.z));
        }
        return serializeChunk("SIZE", serializeWords({256, 256, 256})) +
               serializeChunk("XYZI", serializeWords({1 << 15}) + voxels) + serializeChunk("nGRP", group) + nodes;
    };
    EXPECT_TRUE(failsWith([&] { read(serializeGraph(513, 256)); }, "16777217 bricks of voxels are too many"));
    EXPECT_TRUE(failsWith([&] { read(serializeGraph(65537, 0)); }, "2147516416 placed voxels are too many"));
    EXPECT_TRUE(failsWith([&] { read(serializeGraph(2, 5000)); }, "a side of 5256 voxels is too long"));
}

TEST_F(Vox, EverySampleFileRoundTrips) {
    SKIP_WITHOUT_DATA("vox");
    size_t files = 0;
    for (const auto& entry : std::filesystem::directory_iterator(getDataDirectory() / "vox")) {
        const VoxelGrid grid = readVox(entry.path());
        writeVox(directory / "copy.vox", grid);
        const VoxelGrid copy = readVox(directory / "copy.vox");
        EXPECT_GT(collectVoxels(grid).size(), 100) << entry.path();
        EXPECT_TRUE(collectVoxels(copy, copy.origin) == collectVoxels(grid, grid.origin) &&
                    copy.palette == grid.palette)
            << entry.path();
        ++files;
    }
    EXPECT_GT(files, 0);
}

} // namespace
} // namespace myriad::test
