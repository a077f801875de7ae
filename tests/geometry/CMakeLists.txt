myriad_add_tests(geometry SHARDS 2 FULL_ONLY ${other_apis} *Sponza* *MatchesThePathTracer* *.PointsAndLines*
  *.FollowsMoving* *.TheVisibilityBufferGives*
  SOURCES animated_models_test.cpp animator_test.cpp culling_test.cpp lod_test.cpp reference_pose.cpp shapes.cpp
  LIBRARIES myriad_test_rendering)
myriad_add_shaders(geometry_tests FILES read_corners.comp)
