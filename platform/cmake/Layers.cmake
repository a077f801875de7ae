function(myriad_warnings target)
  # Designated initializers leave fields at their defaults on purpose.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
endfunction()

# Lets `target` and its users include the files of a directory as <myriad/name/...>, or one file as <myriad/name>.
function(myriad_expose_headers target name path)
  set(root ${myriad_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${root}/myriad)
  file(CREATE_LINK ${path} ${root}/myriad/${name} SYMBOLIC)
  set_property(TARGET ${target} APPEND PROPERTY INCLUDE_DIRECTORIES ${root})
  target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${root}>)
endfunction()

# Gives `target` the name myriad::<name>, here and in the installed package.
function(myriad_export target name)
  add_library(myriad::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  set_property(GLOBAL APPEND PROPERTY MYRIAD_LIBRARIES ${target})
endfunction()

# Makes the current directory the library myriad::<name>. Each layer has an include root of its own, so an include
# of a layer that is not linked fails to compile.
function(myriad_add_layer name)
  add_library(myriad_${name} STATIC ${ARGN})
  myriad_export(myriad_${name} ${name})
  target_compile_features(myriad_${name} PUBLIC cxx_std_20)
  myriad_expose_headers(myriad_${name} ${name} ${CMAKE_CURRENT_SOURCE_DIR})
  myriad_warnings(myriad_${name})
endfunction()
