if(MYRIAD_INSTALL)
  add_test(NAME package COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/package_test.sh ${PROJECT_BINARY_DIR})
  # A build with sanitizers makes libraries that link only with the same flags.
  get_directory_property(link_options LINK_OPTIONS)
  list(JOIN link_options " " link_options)
  set_property(TEST package PROPERTY ENVIRONMENT
    "CXX=${CMAKE_CXX_COMPILER}" "CXXFLAGS=${CMAKE_CXX_FLAGS}" "LDFLAGS=${CMAKE_EXE_LINKER_FLAGS} ${link_options}"
    "CMAKE_GENERATOR=${CMAKE_GENERATOR}")
endif()
