myriad_add_layer(gpu_scene
  data_pool.cpp vertex_upload.cpp gpu_scene.cpp map_atlas.cpp material_info.cpp material_table.cpp
  material_textures.cpp range_allocator.cpp validation.cpp
  deformer.cpp index_pool.cpp meshlet_store.cpp)
set(MYRIAD_POOL_DESTINATIONS TO_BUFFER TO_TEXTURE CACHE INTERNAL "")
myriad_add_shaders(myriad_gpu_scene FOLDER ${PROJECT_SOURCE_DIR}/shaders/gpu_scene FILES
  deform.comp update_pool.comp@MYRIAD_POOL_DESTINATIONS)
target_link_libraries(myriad_gpu_scene PUBLIC myriad::compute myriad::scene PRIVATE TBB::tbb)
