#include "wall.h"

#include <fmt/format.h>

namespace myriad::test {
namespace {

class LoadBenchmark : public WallTest {
protected:
    /// Returns the first row.
    nlohmann::json expectRepeatedScene(const std::string& scene) {
        EXPECT_TRUE(succeeds("bench load " + scene + " --api gl --validate --json rows.json", "TMPDIR=."));
        const nlohmann::json rows = json("rows.json");
        std::vector<int> sizes;
        for (const nlohmann::json& row : rows) {
            const int copies = sizes.emplace_back(row.at("copies"));
            for (const char* key : {"triangles", "instances", "images"})
                EXPECT_EQ(row.at(key), copies * rows[0].at(key).get<int>()) << key;
            for (const char* key : {"parse_ms", "upload_ms", "peak_memory_bytes", "gpu_memory_bytes", "memory_ratio"})
                EXPECT_GT(row.at(key), 0) << key;
            EXPECT_DOUBLE_EQ(row.at("time_ratio").get<double>() * copies * rows[0].at("load_ms").get<double>(),
                             row.at("load_ms"));
        }
        EXPECT_EQ(sizes, (std::vector{1, 2, 5, 10}));
        for (const auto& entry : std::filesystem::directory_iterator(directory.path()))
            EXPECT_FALSE(entry.is_directory()) << entry << " is left behind";
        return rows.at(0);
    }
};

TEST_F(LoadBenchmark, RepeatsAGltfAndLeavesItsFiles) {
    EXPECT_EQ(expectRepeatedScene("wall.gltf").at("triangles"), 2);
    EXPECT_TRUE(exists(directory / "wall.bin"));
}

TEST_F(LoadBenchmark, RepeatsEveryKindOfReference) {
    SKIP_WITHOUT_DATA("gltf");
    SKIP_WITHOUT_DATA("meshes");
    for (const char* name :
         {"gltf/BoxTextured/glTF-Binary/BoxTextured.glb", "gltf/Duck/glTF-Draco/Duck.gltf",
          "gltf/BoxMeshopt/BoxMeshopt.glb", "gltf/SimpleSparseAccessor/glTF-Embedded/SimpleSparseAccessor.gltf",
          "gltf/SimpleInstancing/glTF/SimpleInstancing.gltf", "meshes/cornell_box/CornellBox-Original.obj"}) {
        SCOPED_TRACE(name);
        EXPECT_GT(expectRepeatedScene(fmt::format("'{}'", (getDataDirectory() / name).string())).at("triangles"), 0);
    }
}

TEST_F(LoadBenchmark, NamesTheFileThatIsMissing) {
    EXPECT_TRUE(fails("bench load absent.gltf --api gl --json rows.json", 1, "absent.gltf"));
}

} // namespace
} // namespace myriad::test
