# What `cmake --install` gives: the program, the layers with their headers, the shader includes, the CMake package, and
# the docs with the samples.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/myriad)
set(header_dir ${CMAKE_INSTALL_INCLUDEDIR}/myriad)
set(shader_dir ${header_dir}/shaders)

install(TARGETS myriad)

get_property(libraries GLOBAL PROPERTY MYRIAD_LIBRARIES)
install(TARGETS ${libraries} EXPORT myriadTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT myriadTargets NAMESPACE myriad:: DESTINATION ${package_dir})

# No public header includes those of the backends and the loaders.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} engine/*.h platform/*.h)
list(FILTER headers EXCLUDE REGEX "^engine/(rhi|scene)/.*/")
foreach(header IN LISTS headers)
  string(REGEX REPLACE "^engine/" "" installed ${header})
  string(REPLACE platform/window/ window/ installed ${installed})
  cmake_path(GET installed PARENT_PATH directory)
  install(FILES ${header} DESTINATION ${header_dir}/${directory})
endforeach()
install(DIRECTORY shaders/ DESTINATION ${shader_dir} FILES_MATCHING PATTERN *.h PATTERN *.glsl)

configure_package_config_file(platform/cmake/myriadConfig.cmake.in package/myriadConfig.cmake
  INSTALL_DESTINATION ${package_dir} PATH_VARS shader_dir)
write_basic_package_version_file(package/myriadConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES
  ${PROJECT_BINARY_DIR}/package/myriadConfig.cmake ${PROJECT_BINARY_DIR}/package/myriadConfigVersion.cmake
  platform/cmake/Dependencies.cmake platform/cmake/FinishGlsl.cmake platform/cmake/Shaders.cmake
  DESTINATION ${package_dir})

install(FILES README.md CHANGELOG.md TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY assets docs samples TYPE DOC REGEX "samples/(gallery|myriad)$" EXCLUDE)
