#pragma once

#include <myriad/scene/gltf/document.h>

// Each of these rewrites a Document so that it reads as if it had never been compressed. They throw Error.
namespace myriad::gltf {

/// EXT_meshopt_compression, which packs buffer views.
void decodeMeshopt(Document& document);

/// KHR_draco_mesh_compression, which packs primitives.
void decodeDraco(Document& document);

} // namespace myriad::gltf
