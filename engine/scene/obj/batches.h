#pragma once

#include <myriad/scene/obj/vertex_data.h>
#include <myriad/scene/scene.h>

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace myriad::obj {

/// Zero-based indices into the arrays of VertexData.
struct Corner {
    static constexpr uint32_t kAbsent = UINT32_MAX;

    uint32_t position = kAbsent;
    uint32_t uv = kAbsent;
    uint32_t normal = kAbsent;
};

/// The properties that all primitives of one mesh share.
struct BatchKey {
    std::optional<uint32_t> material;
    Mesh::Topology topology = Mesh::Topology::Triangles;
    bool hasNormals = false;

    bool operator<(const BatchKey& other) const {
        return std::tie(material, topology, hasNormals) < std::tie(other.material, other.topology, other.hasNormals);
    }
};

/// The primitives of one mesh. All indices are in range, and all positions that they refer to are finite.
struct Batch {
    struct Face {
        uint32_t cornerCount = 0;
        uint32_t lineNumber = 0;
    };

    std::vector<Corner> corners;
    std::vector<Face> faces; ///< Empty for lines and points.
};

using MaterialIndices = std::map<std::string, uint32_t, std::less<>>;

/// Parses the `f`, `l` and `p` statements of `text`, and skips defective primitives. A file without any is a point
/// cloud. Throws Error, also if no primitive is valid.
std::map<BatchKey, Batch> parseBatches(std::string_view text, const VertexData& vertexData,
                                       const MaterialIndices& materialIndices, DefectLog& defects,
                                       std::vector<std::string>& warnings);

} // namespace myriad::obj
