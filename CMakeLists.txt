cmake_minimum_required(VERSION 3.25)
project(myriad VERSION 0.1.0 LANGUAGES C CXX)

option(MYRIAD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(platform/cmake/Dependencies.cmake)
include(platform/cmake/Layers.cmake)

add_subdirectory(engine/core)
add_subdirectory(engine/scene)

if(MYRIAD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
