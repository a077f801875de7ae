target_sources(myriad_scene PRIVATE
  atrium.cpp drapery.cpp masonry.cpp materials.cpp model.cpp noise.cpp ornaments.cpp patterns.cpp shapes.cpp)
