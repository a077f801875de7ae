#pragma once

#include <myriad/scene/defect_log.h>
#include <myriad/scene/ply/reader.h>
#include <myriad/scene/scene.h>

#include <cstdint>
#include <vector>

namespace myriad::ply {

inline constexpr uint32_t kNoTexture = UINT32_MAX;

struct Face {
    uint32_t cornerCount = 0;
    uint32_t texture = kNoTexture; ///< An index into Header::textureFiles.
};

/// The vertex, face and tristrips elements of a file. Faces can precede the vertices, so they are not triangulated yet.
struct Tables {
    dvec3 origin{0};
    Mesh vertexData; ///< Has no indices. Positions are relative to `origin`, and can be non-finite.

    std::vector<Face> faces;       ///< Polygons, and the triangles of strips.
    std::vector<vec4> faceColors;  ///< One per face, or empty.
    std::vector<uint32_t> corners; ///< The vertex indices of all faces. They are in range.
    std::vector<vec2> cornerUvs;   ///< One per corner, or empty.

    uint32_t vertexTexture = kNoTexture; ///< The texture of primitives that have only per-vertex UVs.
    bool hasNormals = false;             ///< Some programs write zeros where they have none.
    bool hasGaussianSplats = false;
    bool hasSkippedFaces = false;
};

/// Reads the body of a file, and skips faces with an index out of range. Throws Error.
Tables readTables(Reader& reader, DefectLog& defects);

} // namespace myriad::ply
