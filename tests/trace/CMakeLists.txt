find_library(MYRIAD_EMBREE NAMES embree4 embree3 REQUIRED)

myriad_add_tests(trace SHARDS 2 FULL_ONLY ${other_apis} *.TheRoomWithAMirror* *PastOneBinding* *.ManyLightsAndBlending*
  SOURCES camera_test.cpp fixture.cpp furnace_test.cpp hard_scene_test.cpp rays_test.cpp reference_test.cpp
          leak_test.cpp sampling_test.cpp surface_test.cpp
  LIBRARIES myriad_test_rendering ${MYRIAD_EMBREE})
myriad_add_shaders(trace_tests FOLDER ${CMAKE_CURRENT_SOURCE_DIR} FILES draw_samples.comp)
