#pragma once

#include <myriad/scene/light.h>

#include <filesystem>
#include <vector>

namespace myriad::ply {

/// One light for each vertex, as loadLights describes. Throws Error.
std::vector<Light> readLights(const std::filesystem::path& path);

} // namespace myriad::ply
