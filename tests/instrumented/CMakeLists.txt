# Each script makes a build of its own, so it runs only in the full tier, and not from within such a build.
if(NOT MYRIAD_SANITIZE AND NOT MYRIAD_FUZZ)
  foreach(name fuzzers sanitizers)
    add_test(NAME ${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.sh WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES LABELS full RUN_SERIAL ON TIMEOUT 7200)
  endforeach()
endif()
