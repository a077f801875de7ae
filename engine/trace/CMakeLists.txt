myriad_add_layer(trace
  alias_table.cpp aperture.cpp binary_tree.cpp blas.cpp blas_refit.cpp bvh_collapse.cpp data_texture.cpp path_tracer.cpp quads.cpp
  ray_caster.cpp reinsertion.cpp scene_bvh.cpp scheduler.cpp tlas.cpp trace_panorama.cpp trace_scene.cpp)
myriad_add_shaders(myriad_trace FOLDER ${PROJECT_SOURCE_DIR}/shaders/trace FILES
  average_sums.comp refit_blas.comp@MYRIAD_POOL_DESTINATIONS cast_rays.comp megakernel.comp
  wavefront/connect_paths.comp wavefront/extend_paths.comp wavefront/gather_paths.comp wavefront/key_paths.comp
  wavefront/shade_paths.comp wavefront/start_paths.comp)
set(occluders BVH_SHADOWS)
myriad_add_shaders(myriad_trace FOLDER ${PROJECT_SOURCE_DIR}/shaders/lighting/shadows FILES
  trace_aggregates.comp@occluders trace_pixels.comp@occluders trace_samples.comp@occluders)
target_link_libraries(myriad_trace PUBLIC myriad::gpu_scene myriad::lighting PRIVATE TBB::tbb)
