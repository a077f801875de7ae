#pragma once

#include <myriad/scene/obj/library.h>
#include <myriad/scene/scene.h>
#include <myriad/scene/staged_progress.h>

#include <span>

namespace myriad::obj {

/// Adds the materials in their order, as docs/scenes.md maps them, and the images that they use. A map whose image
/// cannot be read is left out with a warning.
void addMaterials(std::span<const MaterialSource> sources, const SceneDirectory& directory, Scene& scene,
                  StagedProgress& progress);

} // namespace myriad::obj
