#include "parity/voxel_inputs.h"
#include "voxels.h"

#include <gtest/gtest.h>

namespace myriad::test {
namespace {

TEST(VoxelEditor, AppliesBrushAndReturnsModifiedBox) {
    parity::Rng rng(1);
    VoxelGrid grid({45, 30, 21});
    VoxelEditor editor(grid);
    Voxels expected;
    for (int i = 0; i < 100; ++i) {
        const Brush brush = parity::createRandomBrush(grid, rng);
        const VoxelBox changed = editor.apply(brush);
        grid.box().forEach([&](ivec3 voxel) {
            const std::array key{voxel.x, voxel.y, voxel.z};
            if (glm::distance(dvec3(voxel), dvec3(brush.centre)) > brush.radius ||
                expected.contains(key) == (brush.mode == Brush::Mode::Fill))
                return;
            EXPECT_TRUE(changed.contains(voxel) || expected[key] == brush.index);
            if (brush.mode == Brush::Mode::Erase)
                expected.erase(key);
            else
                expected[key] = brush.index;
        });
        ASSERT_EQ(collectVoxels(grid), expected);
    }
}

TEST(VoxelEditor, UndoesAndRedoesWholeStrokes) {
    parity::Rng rng(2);
    VoxelGrid grid = parity::createRandomGrid(ivec3(40), rng);
    VoxelEditor editor(grid);
    std::vector<Voxels> states{collectVoxels(grid)};
    for (int stroke = 0; stroke < 6; ++stroke) {
        for (int dab = 0; dab < 12; ++dab)
            editor.apply(parity::createRandomBrush(grid, rng), dab > 0);
        states.push_back(collectVoxels(grid));
    }
    for (size_t i = states.size() - 1; i-- > 0;) {
        editor.undo();
        ASSERT_EQ(collectVoxels(grid), states[i]);
    }
    EXPECT_EQ(editor.undo().count(), 0);
    editor.redo();
    editor.redo();
    EXPECT_EQ(collectVoxels(grid), states[2]);
    editor.apply({.mode = Brush::Mode::Erase, .radius = 1e9});
    EXPECT_TRUE(collectVoxels(grid).empty());
    EXPECT_FALSE(editor.canRedo());
}

} // namespace
} // namespace myriad::test
