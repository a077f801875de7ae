myriad_add_tests(voxel SHARDS 2 FULL_ONLY ${other_apis}
  SOURCES edit_test.cpp grid_test.cpp hard_ray_test.cpp mesher_test.cpp shadow_grid_test.cpp traversal_test.cpp
          vox_test.cpp voxelize_test.cpp
  LIBRARIES myriad::voxel myriad_app)
