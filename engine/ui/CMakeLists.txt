myriad_add_layer(ui ui.cpp ui_painter.cpp)
myriad_add_shaders(myriad_ui FOLDER ${PROJECT_SOURCE_DIR}/shaders/ui FILES ui.frag ui.vert)
target_link_libraries(myriad_ui PUBLIC myriad::rhi PkgConfig::imgui PkgConfig::stb)
