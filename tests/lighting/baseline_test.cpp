// The baseline must give the image that it is timed against.
#include "support/rendering.h"

namespace myriad::test {
namespace {

class Baselines : public RenderTest {};

TEST_P(Baselines, MatchBruteWithTreesOfEveryHeight) {
    for (const char* lights :
         {"1", "33", "3k --workload mixed --cell-pixels 8", "5k --workload surface --cell-pixels 64"})
        EXPECT_TRUE(matchesBrute(createRoom(), fmt::format("--assign frustum-bvh --size 64x36 --lights {}", lights)))
            << lights;
    EXPECT_TRUE(matchesBrute(createRoom(), "--assign frustum-bvh --size 16x9 --fov 10 --lights 140k"));
}

TEST_P(Baselines, MatchBruteUnderAnyLens) {
    for (const char* lens : {"--ortho 6", "--fov 5", "--fov 150", "--eye=-3,0.02,3 --target=2,0,-3"})
        EXPECT_TRUE(matchesBrute(createRoom(), fmt::format("--assign frustum-bvh --size 61x47 --lights 400 {}", lens)))
            << lens;
}

TEST_P(Baselines, MatchBruteDeferredAndThroughGlass) {
    EXPECT_TRUE(matchesBrute(parity::createShowroom(), "--assign frustum-bvh --renderer deferred --lights 300"));
}

TEST_P(Baselines, ListAnyNumberOfLights) {
    const Comparison result =
        compareWithBrute(createRoom(), "--assign frustum-bvh --size 24x16 --lights 1500 --workload flood");
    EXPECT_GT(result.clusters.maxList, gpu::kMaxListLength);
    EXPECT_LT(result.meanError, 0.001);
}

TEST_P(Baselines, IgnoreStaleMarksAfterFrameStampWraparound) {
    const Scene scene = createRoom();
    const app::Options options = parseOptions("--assign frustum-bvh --size 8x8 --cell-pixels 8 --lights 20");
    app::SceneContext sceneContext(device, scene, options);
    app::ViewContext viewContext(sceneContext, options);
    viewContext.renderFrames(1);
    const Image first = viewContext.view.readLinear();
    // It marks nothing for just so many frames that the first one's stamp is used again.
    for (int frame = 0; frame < 254; ++frame)
        viewContext.view.getAssignment()->assign(View(viewContext.shot.camera, options.imageSize(), scene.bounds()),
                                                 {});
    viewContext.renderFrames(1);
    EXPECT_LT(compareImages(viewContext.view.readLinear(), first).meanError, 1e-3);
}

ON_EVERY_API(Baselines);

} // namespace
} // namespace myriad::test
