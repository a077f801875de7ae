#pragma once

#include <myriad/scene/scene_directory.h>

#include <string>
#include <string_view>

namespace myriad::gltf {

bool isDataUri(std::string_view uri);

/// The bytes that a data URI holds, or those of the file that any other URI names, if `directory` admits it. Throws
/// Error.
std::string readUri(std::string_view uri, const SceneDirectory& directory);

/// Returns the maximum number of bytes that readUri would return, without reading them. Throws Error.
size_t measureUri(std::string_view uri, const SceneDirectory& directory);

} // namespace myriad::gltf
