# `cpack` makes one .deb of all that is installed.

# The packages of a group in platform/packages.txt.
function(myriad_list_packages group result)
  file(STRINGS ${PROJECT_SOURCE_DIR}/platform/packages.txt lines REGEX "^${group} ")
  list(TRANSFORM lines REPLACE "^${group} +" "")
  string(REGEX REPLACE " +" ";" packages "${lines}")
  set(${result} ${packages} PARENT_SCOPE)
endfunction()

# The libraries are static, so their user needs what they link. Nothing links the graphics loaders, so dpkg-shlibdeps,
# which adds the program's own needs, cannot find those.
myriad_list_packages(build depends)
list(REMOVE_ITEM depends g++ cmake ninja-build python3-glad libcli11-dev libegl-dev)
list(APPEND depends libvulkan1 libegl1)
myriad_list_packages(drivers recommends)
list(REMOVE_ITEM recommends ${depends})
list(APPEND recommends g++ cmake)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Myriad authors" CACHE STRING "The maintainer of the .deb")
set(CPACK_PACKAGE_DESCRIPTION "The myriad program, and the C++ library with its headers, shaders and CMake package.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
list(JOIN depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
list(JOIN recommends ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)
include(CPack)
