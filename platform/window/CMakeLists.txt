# A target of its own, so that a headless program links no GLFW.
myriad_add_layer(window window.cpp)
target_link_libraries(myriad_window PUBLIC myriad::platform PRIVATE glfw)
