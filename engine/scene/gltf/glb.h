#pragma once

#include <string_view>

namespace myriad::gltf {

struct Chunks {
    std::string_view json;
    std::string_view binary;
};

/// The parts of a GLB file, as views into it. A file without GLB's header is all JSON. Throws Error.
Chunks splitChunks(std::string_view file);

} // namespace myriad::gltf
