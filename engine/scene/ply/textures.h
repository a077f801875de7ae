#pragma once

#include <myriad/scene/scene.h>
#include <myriad/scene/scene_directory.h>
#include <myriad/scene/staged_progress.h>

#include <span>
#include <string>

namespace myriad::ply {

/// Adds `mesh` to an empty scene as one mesh and material per texture, and loads the textures that are used.
/// `primitiveTextures` holds an index into `textureFiles`, or kNoTexture, for each triangle or point. A texture
/// replaces the vertex colors. If its image cannot be read, there is a warning and the colors stay.
void addMeshesByTexture(Mesh mesh, std::span<const uint32_t> primitiveTextures, bool unlit,
                        std::span<const std::string> textureFiles, const SceneDirectory& directory, Scene& scene,
                        StagedProgress& progress);

} // namespace myriad::ply
