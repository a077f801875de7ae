#pragma once

#include <myriad/scene/scene.h>

#include <span>

// Applies animated `values` to materials, lights and cameras. Each function applies the bindings of `rig` for `index`,
// and clamps each value to its valid range, which a cubic curve can overshoot.
namespace myriad {

Material applyProperties(Material material, uint32_t index, const Rig& rig, std::span<const double> values);
Light applyProperties(Light light, uint32_t index, const Rig& rig, std::span<const double> values);
Camera applyProperties(Camera camera, uint32_t index, const Rig& rig, std::span<const double> values);

/// Returns the part of the sorted `bindings` that has `index`.
std::span<const PropertyBinding> findBindings(std::span<const PropertyBinding> bindings, uint32_t index);

} // namespace myriad
