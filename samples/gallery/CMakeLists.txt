add_executable(myriad_gallery gallery.cpp)
target_link_libraries(myriad_gallery PRIVATE myriad::trace)
myriad_warnings(myriad_gallery)
