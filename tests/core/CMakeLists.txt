myriad_add_tests(core
  SOURCES aliases_test.cpp byte_codec_test.cpp file_test.cpp image_compare_test.cpp image_exr_test.cpp
          image_hdr_test.cpp image_test.cpp
  LIBRARIES PkgConfig::openexr)
