#pragma once

#include <myriad/scene/scene.h>
#include <myriad/scene/scene_directory.h>
#include <myriad/scene/staged_progress.h>

#include <filesystem>

namespace myriad::ply {

/// Reads faces and triangle strips as one mesh per texture. A file with neither is a point cloud. Throws Error.
Scene readScene(const std::filesystem::path& path, const SceneDirectory& directory, StagedProgress& progress);

} // namespace myriad::ply
