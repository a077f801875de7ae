#pragma once

#include <myriad/scene/gltf/nodes.h>

#include <span>

namespace myriad::gltf {

/// Adds a light for each node that holds one.
void addLights(const Document& document, std::span<const WorldNode> nodes, Scene& scene);

} // namespace myriad::gltf
