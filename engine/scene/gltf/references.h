#pragma once

#include <myriad/scene/defect_log.h>
#include <myriad/scene/gltf/document.h>

namespace myriad::gltf {

/// Clears the out-of-range indices that a scene can do without, and adds warnings to the document: those of nodes,
/// meshes, cameras, lights, skins, materials and samplers. Indices of accessors, buffer views and buffers are left for
/// itemAt to reject. Returns the defects that can remove geometry.
DefectLog removeDanglingReferences(Document& document);

} // namespace myriad::gltf
