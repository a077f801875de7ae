// tinygltf is compiled here, not linked. Debian's libdraco exports a copy of another version, with other struct
// layouts, and which of two shared libraries answers a call depends on the order in which a program names them.
#define TINYGLTF_IMPLEMENTATION
#include <tiny_gltf.h>
