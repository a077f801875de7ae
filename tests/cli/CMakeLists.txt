# Any suite that runs the program links this.
add_library(myriad_test_program STATIC program.cpp wall.cpp)
target_link_libraries(myriad_test_program PUBLIC myriad_test_support nlohmann_json::nlohmann_json)
target_compile_definitions(myriad_test_program PRIVATE MYRIAD_PROGRAM="$<TARGET_FILE:myriad>")
add_dependencies(myriad_test_program myriad)
myriad_warnings(myriad_test_program)

# The full tier has the test that runs every parity case once more.
myriad_add_tests(cli SHARDS 3 FULL_ONLY CheckCommand.PrintsARow* BenchVoxels.ReportsEachMethod* *.TheBenchmarkCompares*
  SOURCES bench_load_test.cpp check_test.cpp defaults_test.cpp devices_test.cpp diff_test.cpp failure_test.cpp
          fallback_test.cpp statistics_test.cpp lights_file_test.cpp outputs_test.cpp paths_test.cpp render_test.cpp
          voxelize_test.cpp
  LIBRARIES myriad_test_program)

foreach(name run_install run_demo)
  add_test(NAME ${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.sh)
endforeach()
