add_library(myriad_fuzz_support STATIC input.cpp ../scene/scene_checks.cpp ../support/files.cpp)
target_include_directories(myriad_fuzz_support PUBLIC ..)
target_link_libraries(myriad_fuzz_support PUBLIC myriad::scene GTest::gtest)
myriad_warnings(myriad_fuzz_support)

foreach(format gltf obj ply vox)
  add_executable(fuzz_${format} ${format}.cpp)
  target_link_libraries(fuzz_${format} PRIVATE myriad_fuzz_support)
  target_link_options(fuzz_${format} PRIVATE -fsanitize=fuzzer)
  myriad_warnings(fuzz_${format})
endforeach()

target_sources(fuzz_gltf PRIVATE gltf_mutator.cpp)
target_link_libraries(fuzz_gltf PRIVATE nlohmann_json::nlohmann_json)

# The reader needs none of the GPU code that its layer links, which would be most of the build.
set(voxel ${PROJECT_SOURCE_DIR}/engine/voxel)
target_sources(fuzz_vox PRIVATE ${voxel}/grid.cpp ${voxel}/palette.cpp ${voxel}/vox_reader.cpp ${voxel}/vox_writer.cpp)
target_include_directories(fuzz_vox PRIVATE $<TARGET_PROPERTY:myriad::voxel,INTERFACE_INCLUDE_DIRECTORIES>)

add_custom_target(fuzzers DEPENDS fuzz_gltf fuzz_obj fuzz_ply fuzz_vox)
