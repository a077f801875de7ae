find_package(X11 REQUIRED)
myriad_add_tests(view SHARDS 2 FULL_ONLY Viewer.*/gl Viewer.*/gles
  SOURCES desktop.cpp ui_test.cpp view_test.cpp LIBRARIES myriad_test_program myriad::ui X11::X11)
set_source_files_properties(desktop.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # Xlib's macros take common words.
