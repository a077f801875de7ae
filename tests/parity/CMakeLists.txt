myriad_add_tests(parity SHARDS 4
  FULL_ONLY */lamps */msaa_shadows */led_strips */sparks */dim_lights */batches */surface */visibility */animation
    */msaa */sealed_room */masked_shadows */crowd */voxel_light */see_through */normal */depth
  SOURCES parity_test.cpp LIBRARIES myriad_app)

# Again as the weakest driver: the profile's versions, no clip control, and none of the optional fast paths.
set(weakest MYRIAD_TEST_MINIMAL=1 MESA_GLES_VERSION_OVERRIDE=3.1 MESA_GL_VERSION_OVERRIDE=4.3
            "MESA_EXTENSION_OVERRIDE=-GL_EXT_clip_control -GL_ARB_clip_control")
foreach(suite parity rhi)
  add_test(NAME ${suite}_minimal COMMAND ${suite}_tests)
  set_tests_properties(${suite}_minimal PROPERTIES ENVIRONMENT "${weakest}")
endforeach()
set_tests_properties(parity_minimal PROPERTIES LABELS full)
