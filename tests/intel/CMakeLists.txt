add_library(intel_ioctls MODULE ioctls.cpp)
target_link_libraries(intel_ioctls PRIVATE ${CMAKE_DL_LIBS})
myriad_warnings(intel_ioctls)

foreach(program many_frames record_cases)
  add_executable(${program} ${program}.cpp)
  target_link_libraries(${program} PRIVATE myriad_app ${CMAKE_DL_LIBS})
  myriad_warnings(${program})
endforeach()

myriad_add_tests(intel SHARDS 3 FULL_ONLY */hsw_* */bdw_* */ivb_vulkan */skl_gles */tgl_gl */tgl_gles
  Intel.*/skl_vulkan BusyIntel.*/skl_gl RemoteIntel.* *.CompilesDefault* *.CreatesEvery*/tgl_vulkan
  SOURCES intel_test.cpp LIBRARIES myriad_test_program)
add_dependencies(intel_tests intel_ioctls many_frames record_cases)
target_compile_definitions(intel_tests PRIVATE
  MYRIAD_INTEL_STUB="${PROJECT_SOURCE_DIR}/downloads/intel-stub.so"
  MYRIAD_INTEL_IOCTLS="$<TARGET_FILE:intel_ioctls>"
  MYRIAD_MANY_FRAMES="$<TARGET_FILE:many_frames>"
  MYRIAD_RECORD_CASES="$<TARGET_FILE:record_cases>")
