myriad_add_layer(platform egl_context.cpp gl_context.cpp glfw_context.cpp process.cpp signals.cpp system_library.cpp)
target_link_libraries(myriad_platform PUBLIC myriad::core PRIVATE ${CMAKE_DL_LIBS})
target_include_directories(myriad_platform SYSTEM PRIVATE $<TARGET_PROPERTY:glfw,INTERFACE_INCLUDE_DIRECTORIES>)

add_subdirectory(window)
