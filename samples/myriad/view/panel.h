#pragma once

#include "view/controls.h"
#include "view/voxel_tools.h"

namespace myriad::app {

/// Draws the panel that edits `controls`. `tools` is null unless voxels are shown.
void drawPanel(Controls& controls, const SceneSource& source, const rhi::DeviceInfo& device, VoxelTools* tools);

} // namespace myriad::app
