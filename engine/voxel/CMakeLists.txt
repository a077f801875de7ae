myriad_add_layer(voxel
  edit.cpp gpu_voxels.cpp grid.cpp grid_triangles.cpp mesher.cpp occluders.cpp palette.cpp quantizer.cpp ray.cpp
  shadow_grid.cpp structure.cpp surface_colors.cpp tracer.cpp triangle_lists.cpp vox_reader.cpp vox_writer.cpp
  voxelize.cpp word_pool.cpp
  methods/box_grid.cpp methods/box_tree.cpp methods/brick_map.cpp methods/distance_field.cpp methods/empty_boxes.cpp
  methods/flat_masks.cpp methods/greedy_mesh.cpp methods/mask_tree.cpp methods/octree.cpp methods/patterns.cpp)

# In the order of the enum Traversal, as shaders/voxel/traversal.glsl names them.
set(MYRIAD_TRAVERSALS
  PLAIN_DDA BRANCHLESS_DDA MULTI_DDA XBRICKMAP MANHATTAN_DF EUCLIDEAN_DF OCTANT_DF ESVO TREE64 BRICK_BVH HYBRID_BVH
  BOX_GRID CACHE INTERNAL "")
myriad_add_shaders(myriad_voxel FOLDER ${PROJECT_SOURCE_DIR}/shaders/voxel FILES
  cast.comp@MYRIAD_TRAVERSALS quads.frag quads.vert)
set(occluders SCENE_SHADOWS ${MYRIAD_TRAVERSALS})
myriad_add_shaders(myriad_voxel FOLDER ${PROJECT_SOURCE_DIR}/shaders/lighting/shadows FILES
  trace_aggregates.comp@occluders trace_pixels.comp@occluders trace_samples.comp@occluders)
target_link_libraries(myriad_voxel PUBLIC myriad::lighting PRIVATE TBB::tbb)
