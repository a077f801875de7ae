myriad_add_tests(lighting SHARDS 2 FULL_ONLY ${other_apis}
  SOURCES baseline_test.cpp clipmap_test.cpp culling_test.cpp hard_input_test.cpp host_depth_test.cpp
          light_pool_test.cpp sampler_test.cpp workload_test.cpp
  LIBRARIES myriad_test_rendering)
myriad_add_shaders(lighting_tests FOLDER ${CMAKE_CURRENT_SOURCE_DIR} FILES
  copy.comp cull.comp visible_points.comp write_lights.comp)

# The default tier leaves out the slowest scenes. The parity suite has smaller versions of most.
myriad_add_tests(rooms SHARDS 2 FULL_ONLY *.LampsInSponza/* *.DenseLights* *.Multisampled* *Office*
  *.ASealedRoomGets* *.TheSameCommand* *.DimLights* *.StripsOnBothSides* *.ATransparentSurfaceIs*
  *.AlphaMasksCast* *.TheVoxelRendererKeeps*
  SOURCES realistic_test.cpp LIBRARIES myriad_test_rendering)
myriad_add_tests(budget FULL_ONLY ${other_apis} *.FoldWhenScratch* *.PreserveFloodEnergy*
  SOURCES budget_test.cpp stability_test.cpp LIBRARIES myriad_test_rendering)
