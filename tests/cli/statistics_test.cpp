#include "wall.h"

namespace myriad::test {
namespace {

class Statistics : public WallTest {
protected:
    static void expectEveryKey(const nlohmann::json& stats, uint32_t lights) {
        EXPECT_EQ(stats.at("api"), "gl");
        EXPECT_NE(stats.at("device"), "");
        EXPECT_EQ(stats.at("lights"), lights);
        EXPECT_EQ(stats.at("folded_references"), 0);
        EXPECT_EQ(stats.at("budget_acted"), false);
        for (const char* key : {"clusters", "references", "max_list", "lights_per_pixel", "gpu_memory_bytes",
                                "assign_ms", "shade_ms", "frame_ms"})
            EXPECT_GT(stats.at(key).get<double>(), 0) << key;
        EXPECT_LE(stats.at("lights_per_pixel"), stats.at("max_list"));
        EXPECT_LE(stats.at("max_list"), stats.at("references"));
        EXPECT_LE(stats.at("assign_ms"), stats.at("frame_ms"));
        EXPECT_EQ(stats.at("passes_ms").at("shade"), stats.at("shade_ms"));
    }
};

TEST_F(Statistics, StatsHaveEveryKey) {
    ASSERT_TRUE(succeeds("render" + kWall + "--api gl --lights 0.2k --frames 3 -o a.png --stats stats.json"));
    expectEveryKey(json("stats.json"), 200);
}

TEST_F(Statistics, StatsCountWhatTheCapFolds) {
    ASSERT_TRUE(succeeds("render" + kWall + "--api gl --lights 200 --max-lights 2 -o a.png --stats stats.json"));
    EXPECT_LE(json("stats.json").at("max_list"), 2);
    EXPECT_GT(json("stats.json").at("folded_references"), 0);
    EXPECT_EQ(json("stats.json").at("budget_acted"), true);
}

TEST_F(Statistics, TheBenchmarkComparesEachRendererAndWorkload) {
    ASSERT_TRUE(succeeds("bench lights" + kWall + "--api gl --validate --lights 100 --frames 1 --json rows.json"));
    const auto getLightingMs = [](const nlohmann::json& row) {
        return row.at("assign_ms").get<double>() + row.at("shade_ms").get<double>();
    };
    std::string tried;
    for (const nlohmann::json& row : json("rows.json")) {
        for (const nlohmann::json& variant : {row, row.at("baseline")}) {
            expectEveryKey(variant, 100);
            EXPECT_FALSE(variant.at("assign_steps_ms").empty());
            EXPECT_EQ(variant.at("spread_ms").size(), 3);
            EXPECT_EQ(variant.at("ms_by_cell_pixels").size(), variant == row ? 4 : 5);
        }
        EXPECT_GT(row.at("floor_ms"), 0);
        EXPECT_DOUBLE_EQ(row.at("ratio"), getLightingMs(row.at("baseline")) / getLightingMs(row));
        tried += row.at("renderer").get<std::string>() + " " + row.at("workload").get<std::string>() + ", ";
    }
    EXPECT_EQ(tried,
              "forward uniform, forward mixed, forward surface, deferred uniform, deferred mixed, deferred surface, ");
}

TEST_F(Statistics, TheFrameBenchmarkFollowsItsPath) {
    // It ends up facing away from the wall.
    ASSERT_TRUE(succeeds("bench frame" + kWall +
                         "--api gl --lights 100 --frames 5 --poses=0,0,3:0,0,0/0,0,4:1,0,9 --json path.json"));
    const nlohmann::json statistics = json("path.json");
    EXPECT_EQ(statistics.at("clusters"), 0);
    for (const char* part : {"frame", "assign", "cpu"}) {
        const nlohmann::json& times = statistics.at("along_path_ms").at(part);
        EXPECT_GT(times.at("median"), 0) << part;
        EXPECT_LE(times.at("median"), times.at("p99")) << part;
        EXPECT_LE(times.at("p99"), times.at("worst")) << part;
    }
    EXPECT_TRUE(fails("bench frame" + kWall + "--poses=0,0,3", 2, "--poses 0,0,3: expected an eye"));
}

TEST_F(Statistics, TheBaselineRefusesWhatItCannotList) {
    EXPECT_TRUE(
        fails("render" + kWall + "--api gl --assign frustum-bvh --size 8x8 --lights 17k --workload flood -o a.pfm", 1,
              "--assign frustum-bvh: its lists overflow"));
}

using BenchVoxels = WallTest;

TEST_F(BenchVoxels, ReportsEachMethodOrTheOneGiven) {
    ASSERT_TRUE(succeeds("bench voxels atrium --resolution 64 --size 64x36 --validate --json all.json"));
    const nlohmann::json methods = json("all.json")["methods"];
    ASSERT_EQ(methods.size(), 13);
    for (const nlohmann::json& row : methods) {
        EXPECT_GT(row["primary"]["agreement"], 0.99) << row;
        EXPECT_EQ(row.contains("bounce"), row["traversal"] != "greedy-mesh");
        for (const char* key : {"bytes", "build_ms", "upload_ms", "edit_ms"})
            EXPECT_GT(row[key], 0) << row;
    }
    ASSERT_TRUE(succeeds("bench voxels wall.gltf --resolution 8 --size 8x8 --traversal box-grid --json one.json"));
    EXPECT_EQ(json("one.json")["methods"].size(), 1);
}

using BenchPaths = WallTest;

TEST_F(BenchPaths, ReportsTheRaysAndEachSchedule) {
    ASSERT_TRUE(succeeds("bench paths" + kWall + "--lights 50 --validate --frames 1 --spp 2 --json paths.json"));
    const nlohmann::json statistics = json("paths.json");
    EXPECT_EQ(statistics.at("triangles"), 2);
    for (const char* key : {"bvh_bytes", "build_seconds", "primary_mrays_per_second", "bounce_mrays_per_second"})
        EXPECT_GT(statistics.at(key), 0) << key;
    ASSERT_EQ(statistics.at("schedules").size(), 3);
    for (const nlohmann::json& row : statistics.at("schedules"))
        EXPECT_NEAR(row.at("msamples_per_second").get<double>() * row.at("seconds").get<double>() * 1e6,
                    2 * kSize.x * kSize.y, 1e-6);
}

TEST_F(BenchPaths, RefusesTheOptionsOfLightLists) {
    EXPECT_TRUE(fails("bench paths" + kWall + "--max-lights 4", 2, "--max-lights"));
}

} // namespace
} // namespace myriad::test
