#pragma once

#include <myriad/scene/scene_directory.h>

#include <filesystem>
#include <string>

namespace myriad {

/// Resolves `name`, which may have backslashes, a different letter case, or another machine's directory prefix. Returns
/// the longest suffix of `name` that exists under `start` in any letter case and that `directory` allows, or else
/// `start / name`.
std::filesystem::path findFile(const SceneDirectory& directory, const std::filesystem::path& start, std::string name);

} // namespace myriad
