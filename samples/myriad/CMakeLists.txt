# All but main is a library, so that the tests can set up scenes as the program does.
add_library(myriad_app STATIC
  check.cpp devices.cpp diagnostics.cpp diff.cpp json_file.cpp options.cpp outputs.cpp progress_bar.cpp
  render.cpp standard_rays.cpp stats.cpp timing.cpp voxelize.cpp
  baseline/frustum_bvh.cpp
  bench/frame.cpp bench/instances.cpp bench/light_comparison.cpp bench/light_error.cpp bench/lights.cpp bench/load.cpp bench/paths.cpp
  bench/actors.cpp bench/repeated_gltf.cpp bench/voxels.cpp
  cases/lighting_cases.cpp cases/scenes.cpp
  command_line/command_line.cpp command_line/values.cpp
  parity/cases.cpp parity/inputs.cpp parity/integer_cases.cpp parity/list_cases.cpp parity/image_cases.cpp
  parity/probe.cpp parity/reference.cpp parity/sampler_case.cpp parity/trace_cases.cpp parity/voxel_cases.cpp
  parity/voxel_inputs.cpp
  setup/clips.cpp setup/inputs.cpp setup/view_context.cpp setup/scene_context.cpp setup/visibility.cpp setup/scene_source.cpp
  view/camera_rig.cpp view/command_text.cpp view/controls.cpp view/window_renderer.cpp view/stats_overlay.cpp view/overlays.cpp
  view/panel.cpp view/viewer.cpp view/voxel_tools.cpp)
myriad_add_shaders(myriad_app FOLDER ${CMAKE_CURRENT_SOURCE_DIR} FILES
  baseline/build_nodes.comp baseline/cull_lights.comp baseline/mark_clusters.comp baseline/mark_clusters.frag
  baseline/measure_lists.comp baseline/traverse_bvh.comp
  baseline/forward_frustum.frag@MYRIAD_RASTER_SHADOWS baseline/shade_frustum.comp@MYRIAD_ALL_SHADOWS
  bench/read_lights.comp
  parity/chain.comp parity/probe.comp parity/sample_lights.comp)
target_include_directories(myriad_app PUBLIC .)
target_link_libraries(myriad_app PUBLIC myriad::render nlohmann_json::nlohmann_json
                      PRIVATE myriad::ui myriad::window CLI11::CLI11 TBB::tbb)
target_compile_definitions(myriad_app PRIVATE MYRIAD_VERSION="${PROJECT_VERSION}")
myriad_warnings(myriad_app)

add_executable(myriad main.cpp)
target_link_libraries(myriad PRIVATE myriad_app)
myriad_warnings(myriad)
