// What goes into the grid. tests/render has the shadows that it casts.
#include "parity/inputs.h"
#include "support/gpu.h"
#include "voxels.h"

#include <myriad/voxel/shadow_grid.h>

namespace myriad::test {
namespace {

class ShadowGrids : public GpuTest {
protected:
    bool holdsASquareOf(const Material& material, const ShadowGridDesc& desc) {
        Scene scene;
        parity::addQuad(scene, dvec3(0), {1, 0, 0}, {0, 1, 0}, material);
        return !collectVoxels(ShadowGrid(device, scene, desc).grid()).empty();
    }
};

TEST_P(ShadowGrids, LeaveOutOnlyWhatIsDrawnAsGlass) {
    EXPECT_FALSE(holdsASquareOf({.transmission = 1}, {.resolution = 4}));
    EXPECT_TRUE(holdsASquareOf({.metallic = 1, .transmission = 1}, {.resolution = 4}));
    EXPECT_TRUE(holdsASquareOf({.unlit = true, .transmission = 1}, {.resolution = 4}));
}

TEST_P(ShadowGrids, HoldTheSceneWithNoMemoryToSpend) {
    EXPECT_TRUE(holdsASquareOf({}, {.memoryBytes = 0}));
}

ON_EVERY_API(ShadowGrids);

} // namespace
} // namespace myriad::test
