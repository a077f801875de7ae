#pragma once

// The whole public interface, for the target myriad::myriad. With the target of one layer, include its headers instead.

#include <myriad/core/error.h>
#include <myriad/core/image_compare.h>
#include <myriad/core/image_file.h>

#include <myriad/rhi/device.h>

#include <myriad/compute/radix_sort.h>
#include <myriad/compute/scan.h>

#include <myriad/scene/framing.h>
#include <myriad/scene/load.h>
#include <myriad/scene/main_bounds.h>
#include <myriad/scene/panoramas.h>
#include <myriad/scene/scene_pose.h>

#include <myriad/gpu_scene/gpu_scene.h>

#include <myriad/lighting/clipmap.h>
#include <myriad/lighting/host_depth.h>
#include <myriad/lighting/light_pool.h>
#include <myriad/lighting/light_sampler.h>
#include <myriad/lighting/view.h>
#include <myriad/lighting/workload.h>

#include <myriad/voxel/edit.h>
#include <myriad/voxel/gpu_voxels.h>
#include <myriad/voxel/mesher.h>
#include <myriad/voxel/shadow_grid.h>
#include <myriad/voxel/tracer.h>
#include <myriad/voxel/vox.h>
#include <myriad/voxel/voxelize.h>

#include <myriad/trace/path_tracer.h>
#include <myriad/trace/ray_caster.h>
#include <myriad/trace/scene_bvh.h>

#include <myriad/render/exposure.h>
#include <myriad/render/path_renderer.h>
#include <myriad/render/render_view.h>
#include <myriad/render/renderer.h>
#include <myriad/render/voxel_renderer.h>

#include <myriad/ui/ui.h>
#include <myriad/ui/ui_painter.h>
#include <myriad/window/window.h>
