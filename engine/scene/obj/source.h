#pragma once

#include <myriad/scene/obj/batches.h>
#include <myriad/scene/obj/library.h>
#include <myriad/scene/staged_progress.h>

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace myriad::obj {

/// A parsed OBJ file and its materials. Faces are still polygons.
struct Source {
    /// Throws Error.
    Source(const std::filesystem::path& path, const SceneDirectory& directory, StagedProgress& progress);

    VertexData vertexData;
    std::map<BatchKey, Batch> batches;
    std::vector<MaterialSource> materials; ///< Those that the file uses.
    std::vector<std::string> warnings;
};

} // namespace myriad::obj
