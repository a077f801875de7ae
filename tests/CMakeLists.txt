find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

# Parsing headers is most of a suite's build, so each is one unity file.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
endif()

# Full optimization would double the time to compile the tests, which spend their own time in the library and the driver.
add_compile_options($<$<CONFIG:Release>:-O1>)

add_library(myriad_test_support STATIC support/files.cpp support/gpu.cpp)
target_include_directories(myriad_test_support PUBLIC .)
target_link_libraries(myriad_test_support PUBLIC myriad::rhi GTest::gtest_main rapidcheck)
myriad_warnings(myriad_test_support)

add_library(myriad_test_rendering STATIC support/rendering.cpp)
target_link_libraries(myriad_test_rendering PUBLIC myriad_test_support myriad_app)
myriad_warnings(myriad_test_rendering)

# Adds one GoogleTest program, and its tests as SHARDS processes that ctest can run in parallel. Those that match the
# patterns in FULL_ONLY run only under `./run test --full`. The fixed seed makes every property test repeatable, and Mesa
# is made to reuse GL's names, as other drivers do.
set(other_apis */gl */gles)
function(myriad_add_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "SHARDS" "SOURCES;LIBRARIES;FULL_ONLY;ENVIRONMENT")
  add_executable(${name}_tests ${arg_SOURCES})
  target_link_libraries(${name}_tests PRIVATE myriad_test_support ${arg_LIBRARIES})
  myriad_warnings(${name}_tests)
  if(NOT arg_SHARDS)
    set(arg_SHARDS 1)
  endif()
  list(JOIN arg_FULL_ONLY : patterns)
  math(EXPR last_shard "${arg_SHARDS} - 1")
  foreach(shard RANGE ${last_shard})
    set(environment RC_PARAMS=seed=1 force_gl_names_reuse=true GTEST_TOTAL_SHARDS=${arg_SHARDS} GTEST_SHARD_INDEX=${shard}
                    ${arg_ENVIRONMENT})
    add_test(NAME ${name}_${shard} COMMAND ${name}_tests --gtest_filter=*-${patterns})
    # The suites with the most shards are the longest, and start first.
    set_tests_properties(${name}_${shard} PROPERTIES ENVIRONMENT "${environment}" COST ${arg_SHARDS})
    if(arg_FULL_ONLY)
      add_test(NAME ${name}_full_${shard} COMMAND ${name}_tests --gtest_filter=${patterns})
      set_tests_properties(${name}_full_${shard} PROPERTIES ENVIRONMENT "${environment}" COST ${arg_SHARDS} LABELS full)
    endif()
  endforeach()
endfunction()

foreach(directory core rhi compute scene lighting voxel trace render editing geometry models parity cli view intel samples package
               instrumented)
  add_subdirectory(${directory})
endforeach()
if(MYRIAD_FUZZ)
  add_subdirectory(fuzz)
endif()
