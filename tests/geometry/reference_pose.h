#pragma once

#include <myriad/scene/scene.h>

#include <filesystem>

namespace myriad::test {

struct ReferenceInstance {
    std::vector<dvec3> positions, normals; ///< In world space, for each corner of each triangle.
    bool isVisible = true;
    vec4 baseColor{1};
};

struct ReferencePose {
    std::vector<ReferenceInstance> instances; ///< In the order of the nodes, and then of the primitives.
    std::vector<bool> areLightsVisible;
};

/// Evaluates animation `clip` of a .glb file at `seconds`, in doubles, straight from the glTF specification. It shares
/// no code with the library.
ReferencePose evaluateReferencePose(const std::filesystem::path& path, size_t clip, double seconds);

} // namespace myriad::test
