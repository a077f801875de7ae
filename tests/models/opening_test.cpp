// Renders every sample model with default options.
#include "model.h"

#include <myriad/core/file.h>
#include <myriad/scene/load.h>
#include <myriad/scene/panoramas.h>

#include <algorithm>

namespace myriad::test {
namespace {

namespace fs = std::filesystem;

class Opening : public ModelTest {
protected:
    struct DefaultRender {
        Image image;
        bool ownCamera;
    };

    /// With default options, but small.
    const DefaultRender& renderDefault(const fs::path& file) {
        static std::map<std::pair<rhi::Api, fs::path>, DefaultRender> cache;
        const std::pair key(GetParam(), getDataDirectory() / file);
        if (!cache.contains(key)) {
            const Scene scene = loadScene(key.second);
            const app::Options options{.size = uvec2(64, 48)};
            app::SceneContext sceneContext(device, scene, options);
            app::ViewContext viewContext(sceneContext, options);
            viewContext.renderFrames(1);
            cache[key] = {viewContext.view.readLinear(), !scene.cameras.empty()};
        }
        return cache[key];
    }

    double measureDifference(const fs::path& file, const fs::path& plain) {
        return compareImages(renderDefault(file).image, renderDefault(plain).image).meanError;
    }

    static bool touchesBorder(const Image& image) {
        for (uint32_t y = 0; y < image.size.y; ++y)
            for (uint32_t x = 0; x < image.size.x; ++x)
                if (isCovered(image.at(x, y)) && (x % (image.size.x - 1) == 0 || y % (image.size.y - 1) == 0))
                    return true;
        return false;
    }

    /// Copies the directory of `file` to `directory` with BOMs, CRLF line endings and an upper-case, non-ASCII file
    /// name.
    static fs::path copyWithWindowsEncoding(const fs::path& file, const fs::path& directory) {
        fs::create_directory(directory);
        for (const fs::path& source : fs::directory_iterator(file.parent_path())) {
            std::string bytes = readFile(source);
            const std::string kind = getLowercaseExtension(source);
            if (kind == ".gltf" || kind == ".obj" || kind == ".mtl" || bytes.starts_with("ply\nformat ascii")) {
                std::string text = "\xEF\xBB\xBF";
                for (const char c : bytes)
                    text += c == '\n' && text.back() != '\r' ? "\r\n" : std::string(1, c);
                bytes = text;
            }
            writeFile(directory / source.filename(), bytes);
        }
        std::string name = "Scène à voir" + file.extension().string();
        std::ranges::transform(name, name.begin(), [](unsigned char c) { return std::toupper(c); });
        fs::rename(directory / file.filename(), directory / name);
        return directory / name;
    }
};

TEST_P(Opening, EveryModelIsFramedAndLit) {
    std::vector<fs::path> files = listSceneFiles(getDataDirectory() / "gltf");
    std::ranges::copy(listSceneFiles(getDataDirectory() / "meshes"), std::back_inserter(files));
    EXPECT_GT(files.size(), 80);
    for (const fs::path& file : files) {
        SCOPED_TRACE(file);
        if (file.parent_path().filename() == "glTF-KTX2-Basisu") {
            EXPECT_TRUE(failsWith([&] { renderDefault(file); }, "KHR_texture_basisu"));
            continue;
        }
        const auto& [image, ownCamera] = renderDefault(file);
        const auto covered = std::ranges::count_if(image.pixels, isCovered);
        const auto visible = std::ranges::count_if(
            image.pixels, [](const vec4& pixel) { return isCovered(pixel) && getMaxComponent(vec3(pixel)) > 0.02F; });
        EXPECT_GT(covered, std::ssize(image.pixels) / 50);
        EXPECT_GT(visible, covered / 8);
        EXPECT_TRUE(std::isfinite(computeEnergy(image)));
        EXPECT_TRUE(ownCamera || !touchesBorder(image));
    }
}

TEST_P(Opening, EveryPackingOfAGltfGivesTheSameImage) {
    size_t compared = 0;
    for (const fs::path& file : listSceneFiles(getDataDirectory() / "gltf")) {
        const fs::path packing = file.parent_path().filename();
        const fs::path plain = file.parent_path().parent_path() / "glTF" / file.filename().replace_extension(".gltf");
        if (file == plain || !exists(plain))
            continue;
        EXPECT_LE(measureDifference(file, plain), packing == "glTF-Draco" || packing == "glTF-Quantized" ? 0.01 : 1e-4)
            << file;
        ++compared;
    }
    EXPECT_GT(compared, 30);
    EXPECT_LT(measureDifference("gltf/BoxMeshopt/BoxMeshopt.glb", "gltf/Box/glTF/Box.gltf"), 0.01);
    const fs::path webp = "gltf/CesiumBoxWebp";
    EXPECT_EQ(measureDifference(webp / "CesiumBoxWebp-WithFallbackPNG.gltf", webp / "CesiumBoxWebp-Required.gltf"), 0);
    EXPECT_EQ(render(loadModel("BoxInterleaved"), "--show normal").image.pixels,
              render(loadModel("Box/glTF"), "--show normal").image.pixels);
}

TEST_P(Opening, EveryEncodingOfAPlyGivesTheSameImage) {
    for (const auto& [file, plain] :
         {std::pair{"teapot/teapot_be.ply", "teapot/teapot_le.ply"},
          {"teapot/teapot_ascii.ply", "teapot/teapot_le.ply"},
          {"bunny/bun_zipper.ply", "bunny/bunny_le.ply"},
          {"platonic_shelf/platonic_shelf_ascii.ply", "platonic_shelf/platonic_shelf.ply"},
          {"platonic_shelf/platonic_shelf_big_endian.ply", "platonic_shelf/platonic_shelf.ply"}})
        EXPECT_LT(measureDifference(fs::path("meshes") / file, fs::path("meshes") / plain), 0.001) << file;
}

TEST_P(Opening, LineEndsBomsAndFileNamesDoNotAffectTheImage) {
    for (const char* file : {"gltf/Box With Spaces/glTF/Box With Spaces.gltf", "gltf/Duck/glTF-Binary/Duck.glb",
                             "meshes/cornell_box/CornellBox-Original.obj", "meshes/spider/spider.obj",
                             "meshes/platonic_shelf/platonic_shelf_ascii.ply", "meshes/teapot/teapot_be.ply"}) {
        const TemporaryDirectory directory;
        EXPECT_EQ(
            measureDifference(copyWithWindowsEncoding(getDataDirectory() / file, directory / "Mes modèles 100%"), file),
            0)
            << file;
    }
}

ON_EVERY_API(Opening);

} // namespace
} // namespace myriad::test
