# Without these the two host samples are left out.
find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)
find_package(Vulkan REQUIRED)

foreach(sample 01_compute 02_render_scene 03_own_pass 04_moving_lights 05_voxel_edit 06_opengl_host 07_vulkan_host
               08_window 09_custom_pass)
  set(launcher "")
  if(sample STREQUAL 08_window)
    set(launcher xvfb-run -a)
  endif()
  add_test(NAME sample_${sample}
           COMMAND ${launcher} bash ${CMAKE_CURRENT_SOURCE_DIR}/sample_test.sh $<TARGET_FILE:${sample}> $<TARGET_FILE:myriad>)
endforeach()
