// What holds for all formats alike.
#include "gltf_file.h"

#include <myriad/core/error.h>
#include <myriad/core/file.h>
#include <myriad/scene/load.h>

#include <algorithm>
#include <ctime>
#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

namespace myriad::test {
namespace {

namespace fs = std::filesystem;

/// A wavy grid of 2 * 100 * `rows` triangles, in glTF, OBJ or PLY. glTF also gets 10 nodes a row.
std::string writeTerrainFile(std::string_view extension, uint32_t rows) {
    constexpr uint32_t kWidth = 101;
    const bool isObj = extension == ".obj";
    std::vector<vec3> positions;
    std::vector<uint32_t> indices;
    std::string text;
    for (uint32_t i = 0; i < kWidth * (rows + 1); ++i) {
        const vec3 point = positions.emplace_back(i % kWidth, i % 7, i / kWidth);
        text += fmt::format("{}{} {} {}\n", isObj ? "v " : "", point.x, point.y, point.z);
    }
    for (uint32_t i = 0; i < kWidth * rows; ++i) {
        if (i % kWidth == 0)
            continue;
        indices.insert(indices.end(), {i, i - 1, i + kWidth - 1, i, i + kWidth - 1, i + kWidth});
        const uvec4 quad = uvec4(i, i - 1, i + kWidth - 1, i + kWidth) + (isObj ? 1U : 0U);
        text += fmt::format("{} {} {} {} {}\n", isObj ? "f" : "4", quad.x, quad.y, quad.z, quad.w);
    }
    if (isObj)
        return text;
    if (extension == ".ply")
        return fmt::format("ply\nformat ascii 1.0\nelement vertex {}\nproperty float x\nproperty float y\n"
                           "property float z\nelement face {}\nproperty list uchar int vertex_indices\nend_header\n{}",
                           positions.size(), indices.size() / 6, text);
    GltfFile file;
    file.setAttribute("POSITION", positions);
    file.setIndices(indices);
    file.json["nodes"] = std::vector(size_t{10} * rows, Json{{"mesh", 0}});
    file.json.erase("scenes");
    return file.asText(encodeDataUri("application/octet-stream", file.buffer));
}

std::string convertToWindowsText(std::string_view text) {
    std::string saved = "\xEF\xBB\xBF";
    for (const char c : text)
        saved += c == '\n' ? "\r\n" : std::string(1, c);
    return saved;
}

TEST(Formats, LineEndsMarksAndNamesChangeNothing) {
    const TemporaryDirectory directory;
    fs::create_directory(directory / "mes modèles");
    for (const auto& [lower, upper] : {std::pair{".gltf", "É t.GLTF"}, {".obj", "É t.OBJ"}, {".ply", "É t.PLY"}}) {
        const std::string text = writeTerrainFile(lower, 2);
        const Scene plain = loadAs(directory / (std::string("a") + lower), text);
        EXPECT_EQ(plain.meshes.at(0).indices.size(), 1200) << lower;
        EXPECT_TRUE(isSame(loadAs(directory / "mes modèles" / upper, convertToWindowsText(text)), plain)) << lower;
    }

    const std::string library = "newmtl é\nKd 1 0 0\nmap_Kd é t.png\n";
    const std::string model = "mtllib a.mtl\nusemtl é\n" + writeTerrainFile(".obj", 1);
    writeFile(directory / "é t.png", encodePixelPng({1, 2, 3}));
    writeFile(directory / "a.mtl", library);
    const Scene plain = loadAs(directory / "a.obj", model);
    EXPECT_EQ(plain.images.size(), 1);
    writeFile(directory / "a.mtl", convertToWindowsText(library));
    EXPECT_TRUE(isSame(loadAs(directory / "a.obj", convertToWindowsText(model)), plain));
}

TEST(Formats, ProgressGrowsToOneAndCanEndTheLoad) {
    struct Cancelled {};
    const TemporaryDirectory directory;
    for (const std::string extension : {".gltf", ".obj", ".ply"}) {
        const fs::path path = directory / ("a" + extension);
        writeFile(path, writeTerrainFile(extension, 2));
        std::vector<double> seen;
        loadScene(path, {.onProgress = [&](double fraction) { seen.push_back(fraction); }});
        ASSERT_GE(seen.size(), 3) << extension;
        EXPECT_TRUE(std::ranges::is_sorted(seen));
        EXPECT_GT(seen.front(), 0);
        EXPECT_EQ(seen.back(), 1);
        EXPECT_THROW(loadScene(path, {.onProgress = [](double) { throw Cancelled(); }}), Cancelled);
    }
}

TEST(Formats, SixteenTimesTheInputCostsFarLessThanItsSquare) {
    const TemporaryDirectory directory;
    for (const std::string extension : {".gltf", ".obj", ".ply"}) {
        const auto measureCpuTime = [&](uint32_t rows, int loads) {
            const fs::path path = directory / ("a" + extension);
            writeFile(path, writeTerrainFile(extension, rows));
            const std::clock_t start = std::clock();
            for (int i = 0; i < loads; ++i)
                loadScene(path);
            return std::clock() - start;
        };
        EXPECT_LT(measureCpuTime(640, 1), 5 * measureCpuTime(40, 16)) << extension;
    }
}

TEST(Formats, EverySampleOpensButForKtx2) {
    SKIP_WITHOUT_DATA("gltf");
    SKIP_WITHOUT_DATA("meshes");
    const std::set<std::string> extensions{".gltf", ".glb", ".obj", ".ply"};
    std::set<std::string> opened;
    for (const char* name : {"gltf", "meshes"}) {
        for (const fs::path& path : fs::recursive_directory_iterator(getDataDirectory() / name)) {
            if (!extensions.contains(getLowercaseExtension(path)))
                continue;
            SCOPED_TRACE(path);
            if (path.parent_path().filename() == "glTF-KTX2-Basisu") {
                EXPECT_TRUE(failsWith([&] { loadScene(path); }, "KTX2"));
                continue;
            }
            const Scene scene = loadScene(path);
            EXPECT_FALSE(scene.instances.empty());
            EXPECT_TRUE(isSound(scene));
            for (const std::string& warning : scene.warnings)
                EXPECT_TRUE(warning.ends_with("KHR_xmp is ignored")) << warning;
            opened.insert(getLowercaseExtension(path));
        }
    }
    EXPECT_EQ(opened, extensions);
}

TEST(Formats, OneMeshIsTheSameInEveryEncoding) {
    SKIP_WITHOUT_DATA("meshes");
    for (const auto& [first, second, triangles] : {std::tuple{"teapot/teapot.obj", "teapot/teapot_le.ply", 6320},
                                                   {"teapot/teapot_ascii.ply", "teapot/teapot_be.ply", 6320},
                                                   {"dragon/dragon.obj", "dragon/dragon_le.ply", 100000},
                                                   {"bunny/bun_zipper.ply", "bunny/bunny_le.ply", 69451}}) {
        const Mesh a = loadScene(getDataDirectory() / "meshes" / first, {.optimize = false}).meshes.at(0);
        const Mesh b = loadScene(getDataDirectory() / "meshes" / second, {.optimize = false}).meshes.at(0);
        EXPECT_EQ(a.indices.size(), 3 * triangles) << first;
        EXPECT_TRUE(getCornerPositions(a) == getCornerPositions(b)) << first;
    }
}

} // namespace
} // namespace myriad::test
