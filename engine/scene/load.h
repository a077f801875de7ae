#pragma once

#include <myriad/core/progress.h>
#include <myriad/scene/scene.h>

#include <filesystem>
#include <optional>
#include <vector>

namespace myriad {

struct LoadOptions {
    std::optional<uint32_t> scene; ///< The index of the scene to read. If unset, the file's default scene is read.
    bool optimize = true;          ///< Reorders triangles and vertices for the rasterizer.

    /// Receives a fraction that increases to 1, from any thread but never concurrently. An exception from it aborts the
    /// load.
    Progress onProgress;

    /// Additional directories in which the scene may reference files, besides its own directory. "/" allows every file.
    std::vector<std::filesystem::path> allowedFolders;

    /// Receives each other file that the scene reads, such as a buffer or a texture. It may be called concurrently.
    std::function<void(const std::filesystem::path&)> onReferencedFile;
};

/// Reads the scene file `path` in the format that its extension names, in any letter case: .gltf, .glb, .obj or .ply.
/// The exact path `atrium` gives the built-in scene. Throws Error if the file cannot be loaded. Recoverable defects are
/// listed in Scene::warnings.
Scene loadScene(const std::filesystem::path& path, const LoadOptions& options = {});

/// Reads the PLY point cloud `path` as lights. Only `x y z` are required; `red green blue` (linear as floats, sRGB as
/// integers), `intensity`, `range`, `nx ny nz`, `inner` and `outer` default as in Light, except that `outer` without
/// `inner` sets `inner` to 0. Non-finite values are kept. Throws Error, also beyond kMaxLightsInFile.
std::vector<Light> loadLights(const std::filesystem::path& path);

} // namespace myriad
