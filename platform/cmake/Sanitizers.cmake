option(MYRIAD_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(MYRIAD_FUZZ "Build the libFuzzer targets among the tests, and sanitize; needs Clang" OFF)

if(MYRIAD_SANITIZE OR MYRIAD_FUZZ)
  # The standard library's own assertions see an index that is past a vector's size but within its memory.
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()
if(MYRIAD_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
