#pragma once

#include <myriad/scene/scene.h>
#include <myriad/scene/scene_directory.h>
#include <myriad/scene/staged_progress.h>

#include <filesystem>

namespace myriad::obj {

/// Reads a Wavefront OBJ file and its MTL libraries, as one mesh for each material. Throws Error.
Scene readScene(const std::filesystem::path& path, const SceneDirectory& directory, StagedProgress& progress);

} // namespace myriad::obj
