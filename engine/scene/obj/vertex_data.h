#pragma once

#include <myriad/core/math.h>
#include <myriad/scene/defect_log.h>
#include <myriad/scene/obj/statements.h>

#include <vector>

namespace myriad::obj {

/// The arrays that the `v`, `vt` and `vn` statements define.
struct VertexData {
    dvec3 origin{0};
    std::vector<vec3> positions; ///< Relative to `origin`. Non-finite ones are kept, since they occupy an index.
    std::vector<vec4> colors;    ///< Linear, one per position. Empty if no vertex has a color.
    std::vector<vec2> uvs;       ///< With v pointing down.
    std::vector<vec3> normals;
};

/// Parses positions in double precision, which tinyobjloader's system build does not.
class VertexParser {
public:
    explicit VertexParser(DefectLog& defects) : defects_(defects) {}

    /// Ignores statements other than `v`, `vt` and `vn`. Throws Error.
    void parseStatement(const Statement& statement);

    VertexData takeVertexData();

private:
    void parsePosition(const Statement& statement);

    DefectLog& defects_;
    VertexData data_;
    std::vector<dvec3> worldPositions_;
};

} // namespace myriad::obj
