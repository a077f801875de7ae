find_program(MYRIAD_GLAD glad REQUIRED)

# Generates a loader into the library `target`. Its functions live in a struct, so that they neither clash with a
# host program's loader nor need the graphics library at link time.
function(myriad_add_glad target header api)
  set(directory ${CMAKE_CURRENT_BINARY_DIR}/${target})
  list(JOIN ARGN "," extensions)
  add_custom_command(
    OUTPUT ${directory}/src/${header}.c ${directory}/include/glad/${header}.h
    COMMAND ${MYRIAD_GLAD} --quiet --reproducible --merge --out-path ${directory} --api ${api}
            --extensions ${extensions} c --mx
    VERBATIM)
  add_library(${target} STATIC ${directory}/src/${header}.c)
  target_include_directories(${target} SYSTEM PUBLIC $<BUILD_INTERFACE:${directory}/include>)
  target_compile_options(${target} PRIVATE -O0)
  set_property(GLOBAL APPEND PROPERTY MYRIAD_LIBRARIES ${target})
endfunction()
