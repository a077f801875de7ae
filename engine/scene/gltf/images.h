#pragma once

#include <myriad/scene/gltf/document.h>
#include <myriad/scene/scene.h>
#include <myriad/scene/staged_progress.h>

namespace myriad::gltf {

/// Decodes the file's images that the scene's maps name, and points the maps at them. A map whose image cannot be read
/// is left out with a warning.
void addImages(const Document& document, Scene& scene, StagedProgress& progress);

} // namespace myriad::gltf
