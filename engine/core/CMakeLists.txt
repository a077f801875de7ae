myriad_add_layer(core
  aliases.cpp byte_codec.cpp error.cpp file.cpp image_compare.cpp image_encoders.cpp image_exr.cpp image_hdr.cpp
  image_reader.cpp image_writer.cpp mips.cpp temporary_path.cpp png_reader.cpp)
target_link_libraries(myriad_core PUBLIC fmt::fmt glm::glm
  PRIVATE PkgConfig::openexr PkgConfig::stb PkgConfig::webp PNG::PNG TBB::tbb ZLIB::ZLIB)
