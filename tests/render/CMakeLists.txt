myriad_add_tests(render SHARDS 2 FULL_ONLY ${other_apis}
  Sponza.* VoxelView.EveryMethod* VoxelView.NoiseFalls* *.EdgesAndGlass* *.SurfacesInFrontOfTheSky* *.ASealedLight*
  SOURCES film_test.cpp material_test.cpp path_renderer_test.cpp shadow_test.cpp sponza_test.cpp
          voxel_renderer_test.cpp check_report_test.cpp clip_planes_test.cpp framing_test.cpp radiance_test.cpp
          blending_test.cpp dielectric_test.cpp environment_test.cpp instancing_test.cpp multisampling_test.cpp
  LIBRARIES myriad_test_rendering)
