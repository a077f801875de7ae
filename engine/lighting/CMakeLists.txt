myriad_add_layer(lighting
  clipmap.cpp clipmap_layout.cpp cluster_stats.cpp directional_lights.cpp host_depth.cpp light_pool.cpp
  light_sampler.cpp light_tree.cpp scaled_panorama.cpp surface_sampler.cpp view.cpp workload.cpp)
set(tries FIRST_TRY SECOND_TRY)
myriad_add_shaders(myriad_lighting FOLDER ${PROJECT_SOURCE_DIR}/shaders/lighting FILES
  change_lights.comp convert_depth.comp workload.comp
  aggregates/count_density.comp aggregates/count_nodes.comp aggregates/cut_tree.comp aggregates/insert_lights.comp
  aggregates/reduce_nodes.comp aggregates/sum_leaves.comp
  budget/select_lights.comp
  clipmap/count_lists.comp clipmap/count_pixel_lights.comp clipmap/dilate_marks.comp clipmap/mark_box.comp
  clipmap/mark_depth.comp clipmap/pair_lights.comp@tries clipmap/reset.comp clipmap/scan_lists.comp
  clipmap/sort_candidates.comp clipmap/test_cells.comp clipmap/write_lists.comp
  sampler/write_sort_keys.comp sampler/measure_levels.comp sampler/tabulate_lights.comp
  samples/collect_samples.comp samples/count_pixel_rays.comp samples/resolve_samples.comp)
target_link_libraries(myriad_lighting PUBLIC myriad::compute myriad::scene)
