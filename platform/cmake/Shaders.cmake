# myriad_add_shaders(target FILES file... [FOLDER directory] [GLSL version] [OPTIONS option...])
#
# Compiles GLSL files to SPIR-V and embeds them in `target`. The generated header "spirv.h" declares each as an
# rhi::Shader named after its file: blur.comp becomes myriad::spirv::blur_comp. #include also looks in Myriad's shaders
# directory.
#
#   FILES    One written as NAME@LIST is compiled once for each macro in the variable LIST, with that one defined, and
#            becomes an array of pointers in that order.
#   FOLDER   Where relative paths start, instead of the current source directory.
#   GLSL     Such as 430 or 310es. The files are for a host's own GL program, and Shader::glsl gets their text.
#   OPTIONS  For glslangValidator.
function(myriad_add_shaders target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "FOLDER;GLSL" "FILES;OPTIONS")
  get_filename_component(base "${arg_FOLDER}" ABSOLUTE)
  set(directory ${CMAKE_CURRENT_BINARY_DIR}/${target}_shaders)
  set(declarations "")
  set(definitions "")
  foreach(file IN LISTS arg_FILES)
    if(NOT file MATCHES "^(.*)@([A-Za-z_]+)$")
      cmake_path(GET file FILENAME name)
      _myriad_embed_shader(${file} ${name})
      continue()
    endif()
    set(file ${CMAKE_MATCH_1})
    set(variants ${${CMAKE_MATCH_2}})
    cmake_path(GET file FILENAME name)
    set(pointers "")
    foreach(variant IN LISTS variants)
      string(TOLOWER ${variant}_${name} variant_name)
      _myriad_embed_shader(${file} ${variant_name} -D${variant})
      string(APPEND pointers "&${symbol}, ")
    endforeach()
    string(MAKE_C_IDENTIFIER ${name} symbol)
    string(APPEND declarations "inline constexpr std::array ${symbol}{${pointers}};\n")
  endforeach()

  # The two files are written from these properties at the end, so that a target can take several calls.
  get_property(started TARGET ${target} PROPERTY MYRIAD_DECLARATIONS SET)
  set_property(TARGET ${target} APPEND_STRING PROPERTY MYRIAD_DECLARATIONS "${declarations}")
  set_property(TARGET ${target} APPEND_STRING PROPERTY MYRIAD_DEFINITIONS "${definitions}")
  if(started)
    return()
  endif()
  set(begin "namespace myriad::spirv {\n$<TARGET_PROPERTY:${target}")
  file(MAKE_DIRECTORY ${directory})
  file(GENERATE OUTPUT ${directory}/spirv.h
       CONTENT "#pragma once\n#include <myriad/rhi/shader.h>\n#include <array>\n${begin},MYRIAD_DECLARATIONS>}\n")
  file(GENERATE OUTPUT ${directory}/spirv.cpp CONTENT "#include \"spirv.h\"\n${begin},MYRIAD_DEFINITIONS>}\n")
  target_sources(${target} PRIVATE ${directory}/spirv.cpp)
  # In a unity file, a linter would spend most of its time on these words.
  set_source_files_properties(${directory}/spirv.cpp TARGET_DIRECTORY ${target}
                              PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_include_directories(${target} PRIVATE ${directory})
endfunction()

# A part of the function above, whose variables it uses. Further arguments go to the compiler.
macro(_myriad_embed_shader source shader)
  set(path ${source})
  cmake_path(ABSOLUTE_PATH path BASE_DIRECTORY ${base})
  string(MAKE_C_IDENTIFIER ${shader} symbol)
  set(out ${directory}/${shader})
  set(client -V --target-env vulkan1.1)
  if(arg_GLSL)
    set(client -G)
  endif()
  set(compile ${MYRIAD_GLSLANG} --quiet ${client} --auto-map-bindings ${ARGN} ${arg_OPTIONS} -I${MYRIAD_SHADER_DIR})
  add_custom_command(
    OUTPUT ${out}.inc
    COMMAND ${compile} -x --depfile ${out}.d -o ${out}.inc ${path}
    DEPENDS ${path}
    DEPFILE ${out}.d
    COMMENT "Compiling ${shader}"
    VERBATIM)
  target_sources(${target} PRIVATE ${out}.inc)
  set(text "")
  if(arg_GLSL)
    _myriad_translate_shader(${target} ${path} ${out} ${arg_GLSL} ${compile})
    set(text ",\n#include \"${shader}.text\"\n")
  endif()
  string(APPEND declarations "extern const rhi::Shader ${symbol};\n")
  string(APPEND definitions "constexpr uint32_t ${symbol}_words[] = {\n#include \"${shader}.inc\"\n};\n"
                            "const rhi::Shader ${symbol}{\"${shader}\", ${symbol}_words${text}};\n")
endmacro()

# Makes `out`.glsl, and the same as a C++ literal in `out`.text. Further arguments are the compiler's command.
function(_myriad_translate_shader target path out version)
  if(NOT version MATCHES "^([0-9]+)(es)?$")
    message(FATAL_ERROR "myriad_add_shaders: GLSL ${version} is no version such as 430 or 310es")
  endif()
  set(dialect --version ${CMAKE_MATCH_1})
  if(CMAKE_MATCH_2)
    list(APPEND dialect --es)
  endif()
  find_program(MYRIAD_SPIRV_CROSS spirv-cross REQUIRED)
  add_custom_command(
    OUTPUT ${out}.text ${out}.glsl
    COMMAND ${ARGN} -o ${out}.spv ${path}
    COMMAND ${MYRIAD_SPIRV_CROSS} ${out}.spv ${dialect} --remove-unused-variables --force-zero-initialized-variables
            --output ${out}.glsl
    COMMAND ${CMAKE_COMMAND} -Dout=${out} -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/FinishGlsl.cmake
    DEPENDS ${out}.inc
    VERBATIM)
  target_sources(${target} PRIVATE ${out}.text)
endfunction()
