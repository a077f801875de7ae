#pragma once

#include <myriad/scene/light.h>
#include <myriad/shaders/lighting/light_types.h>

#include <span>

namespace myriad {

/// Packs `lights` for the shaders of every renderer. Throws Error if there are too many.
std::array<gpu::DirectionalLight, gpu::kMaxDirectionalLights>
packDirectionalLights(std::span<const DirectionalLight> lights);

} // namespace myriad
