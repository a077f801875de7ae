#include "support/files.h"
#include "support/rendering.h"

#include <myriad/scene/load.h>

namespace myriad::test {
namespace {

class Sponza : public RenderTest {
protected:
    void SetUp() override { SKIP_WITHOUT_DATA("sponza"); }

    static const Scene& scene() {
        static const Scene loaded = loadScene(getDataDirectory() / "sponza/Sponza.gltf");
        return loaded;
    }

    const std::string nave = "--eye=-8.5,1.7,-0.3 --target=10,3,-0.3 ";
};

TEST_P(Sponza, FoldsNoLightsAt1080pFrom10kTo4MLights) {
    const app::Options common = parseOptions(nave + "--size 1920x1080 --show light-count");
    app::SceneContext sceneContext(device, scene(), common);
    for (const uint32_t count : {10'000U, 100'000U, 1'000'000U, kMaxLights}) {
        app::Options options = common;
        options.lights = count;
        app::ViewContext viewContext(sceneContext, options);
        viewContext.renderFrames(1);
        const ClusterStats clusters = viewContext.view.getRenderer().measure();
        EXPECT_EQ(clusters.foldedReferences, 0) << count;
        EXPECT_GT(clusters.lightsPerPixel, 8) << count;
        EXPECT_LE(viewContext.lights.memoryBytes() + viewContext.view.getAssignment()->memoryBytes(), 256U << 20U);
    }
}

TEST_P(Sponza, MatchesBrute) {
    EXPECT_TRUE(matchesBrute(scene(), nave + "--lights 5k --workload mixed"));
}

ON_EVERY_API(Sponza);

} // namespace
} // namespace myriad::test
