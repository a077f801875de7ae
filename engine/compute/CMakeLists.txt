myriad_add_layer(compute radix_sort.cpp scan.cpp)
myriad_add_shaders(myriad_compute FOLDER ${PROJECT_SOURCE_DIR}/shaders/compute FILES
  scan_blocks.comp scan_reduce.comp sort_count.comp sort_scatter.comp)
target_link_libraries(myriad_compute PUBLIC myriad::rhi)
