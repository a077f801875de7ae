myriad_add_layer(render
  animator.cpp assignment.cpp basic_renderer.cpp bracketing.cpp denoiser.cpp environment_map.cpp exposure.cpp film.cpp
  gbuffer.cpp indirect_diffuse.cpp path_renderer.cpp render_scene.cpp render_view.cpp renderer.cpp shading_pass.cpp
  target_pass.cpp voxel_renderer.cpp
  geometry/culler.cpp geometry/draw_layout.cpp geometry/draw_list.cpp geometry/material_resolve.cpp
  geometry/mesh_pass.cpp)

# In the order of the enum ShadowVariant, as shaders/lighting/shadows/occlusion.glsl names them.
set(MYRIAD_RASTER_SHADOWS NO_SHADOWS SCENE_SHADOWS BVH_SHADOWS CACHE INTERNAL "")
set(MYRIAD_ALL_SHADOWS ${MYRIAD_RASTER_SHADOWS} ${MYRIAD_TRAVERSALS} CACHE INTERNAL "")
set(unshadowed NO_SHADOWS)
set(layouts PLAIN WITH_EXTRAS)
set(first_passes DEPTH_ONLY VISIBILITY)
set(depth_buffers SINGLE_SAMPLED MULTISAMPLED)
myriad_add_shaders(myriad_render FOLDER ${PROJECT_SOURCE_DIR}/shaders/render FILES
  accumulate.comp copy.frag depth.vert@first_passes film.comp forward.vert gbuffer.frag@layouts mark.vert mark_clipmap.frag
  masked.frag@first_passes masked.vert prefilter_panorama.comp resolve.comp sample_clipmap.frag sky.frag sky.vert subsample.comp
  transmittance.frag
  forward_brute.frag@MYRIAD_RASTER_SHADOWS forward_clipmap.frag@MYRIAD_RASTER_SHADOWS
  shade_brute.comp@MYRIAD_ALL_SHADOWS shade_clipmap.comp@unshadowed
  denoise/atrous_filter.comp denoise/estimate_variance.comp
  geometry/classify_tiles.comp geometry/cull_items.comp geometry/reduce_depth.comp@depth_buffers
  geometry/resolve_materials.comp geometry/visibility.frag geometry/write_draws.comp
  paths/show_paths.comp paths/split_paths.comp
  targets/camera_velocity.frag targets/convert_color.frag targets/convert_depth.frag targets/instance_velocity.frag
  targets/instance_velocity.vert
  voxel/indirect_diffuse.comp@MYRIAD_TRAVERSALS voxel/resolve_hits.comp)
target_link_libraries(myriad_render PUBLIC myriad::gpu_scene myriad::lighting myriad::trace myriad::voxel PRIVATE TBB::tbb)
