#pragma once

#include <myriad/scene/scene.h>
#include <myriad/scene/scene_directory.h>
#include <myriad/scene/staged_progress.h>

#include <filesystem>
#include <optional>

namespace myriad::gltf {

/// Reads the chosen or the default scene of a glTF 2.0 file, text or binary. Throws Error.
Scene readScene(const std::filesystem::path& path, const SceneDirectory& directory, std::optional<uint32_t> sceneIndex,
                StagedProgress& progress);

} // namespace myriad::gltf
