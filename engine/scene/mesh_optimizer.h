#pragma once

#include <myriad/scene/scene.h>

namespace myriad {

/// Orders a mesh's triangles for the vertex cache and then against overdraw, and its vertices for fetching. The surface
/// is unchanged. Triangles of a transparent `material` keep their order, which determines how they blend.
void optimizeMesh(Mesh& mesh, const Material& material);

} // namespace myriad
