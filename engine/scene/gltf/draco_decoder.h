#pragma once

#include <draco/mesh/mesh.h>

#include <functional>
#include <string_view>

namespace myriad::gltf {

/// Receives the number of bytes that are about to be decoded, and throws to prevent the allocation.
using ReserveBytes = std::function<void(size_t)>;

/// Decodes a Draco mesh. Its indices and its attributes are each claimed first. Throws Error.
void decodeDracoMesh(std::string_view bytes, const ReserveBytes& claim, draco::Mesh& mesh);

} // namespace myriad::gltf
