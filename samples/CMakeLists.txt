# The numbered samples. This is also a project of its own, for an installed Myriad: cmake -S samples -B build
cmake_minimum_required(VERSION 3.25)
project(myriad_samples LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL)
  find_package(myriad 0.1 REQUIRED)
endif()
find_package(OpenGL COMPONENTS OpenGL EGL)
find_package(Vulkan)

function(add_sample name)
  add_executable(${name} ${name}/main.cpp)
  target_link_libraries(${name} PRIVATE ${ARGN})
  target_compile_definitions(${name} PRIVATE PLAZA="${PROJECT_SOURCE_DIR}/common/plaza.gltf")
  if(NOT PROJECT_IS_TOP_LEVEL)
    myriad_warnings(${name})
  endif()
endfunction()

add_sample(01_compute myriad::rhi)
myriad_add_shaders(01_compute FILES 01_compute/collatz.comp)

add_sample(02_render_scene myriad::myriad)

add_sample(03_own_pass myriad::lighting)
myriad_add_shaders(03_own_pass FILES 03_own_pass/chalk.vert 03_own_pass/chalk.frag)

add_sample(04_moving_lights myriad::render)
myriad_add_shaders(04_moving_lights FILES 04_moving_lights/spiral.comp)

add_sample(05_voxel_edit myriad::voxel)

if(OpenGL_FOUND)
  add_sample(06_opengl_host myriad::voxel OpenGL::OpenGL OpenGL::EGL)
  myriad_add_shaders(06_opengl_host GLSL 430 FILES common/lit.frag)
endif()

if(Vulkan_FOUND)
  add_sample(07_vulkan_host myriad::voxel Vulkan::Vulkan)
  myriad_add_shaders(07_vulkan_host FILES 07_vulkan_host/scene.vert common/lit.frag)
endif()

add_sample(08_window myriad::myriad)

add_sample(09_custom_pass myriad::render)
myriad_add_shaders(09_custom_pass FILES 09_custom_pass/fullscreen.vert 09_custom_pass/fog.frag)
