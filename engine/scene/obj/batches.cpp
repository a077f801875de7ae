#include <myriad/scene/obj/batches.h>

#include <myriad/scene/finite.h>
#include <myriad/scene/limits.h>
#include <myriad/scene/text.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <span>
#include <utility>

namespace myriad::obj {
namespace {

using Topology = Mesh::Topology;

/// The statements of the OBJ specification that do not affect the primitives, or that another pass reads.
constexpr auto kIgnoredKeywords = std::to_array<std::string_view>(
    {"g",     "o",     "s",      "mtllib", "vp",       "mg",       "lod",        "bevel",    "cstype", "deg",
     "bmat",  "step",  "parm",   "trim",   "hole",     "scrv",     "sp",         "end",      "con",    "curv2",
     "ctech", "stech", "maplib", "usemap", "c_interp", "d_interp", "shadow_obj", "trace_obj"});

/// Splits "v", "v/vt", "v//vn" or "v/vt/vn" into its indices. Any but the first can be empty. Throws Error.
std::array<std::string_view, 3> splitCorner(std::string_view word) {
    const auto isIndexCharacter = [](char c) { return (c >= '0' && c <= '9') || c == '-' || c == '/'; };
    std::array<std::string_view, 3> fields;
    std::string_view rest = word;
    for (std::string_view& field : fields) {
        field = rest.substr(0, rest.find('/'));
        rest.remove_prefix(std::min(field.size() + 1, rest.size()));
    }
    if (fields[0].empty() || !rest.empty() || !std::ranges::all_of(word, isIndexCharacter))
        throw Error("\"{}\" is not an index: expected v, v/vt, v//vn or v/vt/vn", word);
    return fields;
}

/// The index space of the `v`, `vt` or `vn` statements.
struct IndexSpace {
    size_t totalCount = 0;
    size_t definedCount = 0; ///< Before the current line. Negative indices are relative to it.

    /// Returns the zero-based index, or Corner::kAbsent if `field` is empty, malformed or out of range.
    uint32_t resolveIndex(std::string_view field) const {
        std::int64_t index = 0;
        if (std::from_chars(field.begin(), field.end(), index).ptr != field.end())
            return Corner::kAbsent;
        index += index < 0 ? static_cast<std::int64_t>(definedCount) : -1;
        return index >= 0 && static_cast<size_t>(index) < totalCount ? static_cast<uint32_t>(index) : Corner::kAbsent;
    }
};

class BatchParser {
public:
    BatchParser(const VertexData& vertexData, const MaterialIndices& materialIndices, DefectLog& defects,
                std::vector<std::string>& warnings)
        : vertexData_(vertexData), materialIndices_(materialIndices), defects_(defects), warnings_(warnings),
          positions_{vertexData.positions.size()}, uvs_{vertexData.uvs.size()}, normals_{vertexData.normals.size()} {}

    void parseStatement(const Statement& statement) {
        const std::string_view keyword = statement.keyword;
        if (keyword == "v") {
            ++positions_.definedCount;
        } else if (keyword == "vt") {
            ++uvs_.definedCount;
        } else if (keyword == "vn") {
            ++normals_.definedCount;
        } else if (keyword == "f") {
            parseFace(statement);
        } else if (keyword == "l" || keyword == "p") {
            parseLinesOrPoints(statement, keyword == "l" ? Topology::Lines : Topology::Points);
        } else if (keyword == "usemtl") {
            const auto entry = materialIndices_.find(statement.rest);
            material_ = entry == materialIndices_.end() ? std::nullopt : std::optional(entry->second);
        } else if (keyword == "curv" || keyword == "surf") {
            warnOnce("curves and free-form surfaces are left out");
        } else if (std::ranges::find(kIgnoredKeywords, keyword) == kIgnoredKeywords.end()) {
            defects_.add("line {}: \"{}\" is not an OBJ keyword, so the statement is skipped", statement.lineNumber,
                         keyword);
        }
    }

    std::map<BatchKey, Batch> takeBatches() {
        // With zero-based indices every face would connect the wrong vertices, so this is not a local defect.
        if (zeroIndexLine_ && !usesLastPosition_)
            throw Error("line {}: \"0\" is not an index: they count from 1", *zeroIndexLine_);
        if (batches_.empty() && !hasSkippedPrimitives_) {
            if (vertexData_.positions.empty())
                throw Error("the file has no vertices");
            material_.reset();
            for (uint32_t index = 0; index < vertexData_.positions.size(); ++index)
                addPrimitive(Topology::Points, std::array{Corner{.position = index}});
        }
        if (batches_.empty())
            defects_.throwNoValidGeometry();
        return std::move(batches_);
    }

private:
    void parseFace(const Statement& statement) {
        parseCorners(statement);
        if (corners_.size() < 3)
            return warnOnce("faces of fewer than three corners are left out");
        requireAtMost(kMaxTriangles, triangleCount_ += corners_.size() - 2, "triangles");
        if (Batch* batch = addPrimitive(Topology::Triangles, corners_))
            batch->faces.push_back({.cornerCount = static_cast<uint32_t>(corners_.size()),
                                    .lineNumber = static_cast<uint32_t>(statement.lineNumber)});
    }

    void parseLinesOrPoints(const Statement& statement, Topology topology) {
        parseCorners(statement);
        const size_t cornerCount = topology == Topology::Lines ? 2 : 1;
        if (corners_.size() < cornerCount)
            return;
        const size_t primitiveCount = corners_.size() - cornerCount + 1;
        requireAtMost(kMaxTriangles, triangleCount_ += cornerCount * primitiveCount, "triangles");
        for (size_t first = 0; first < primitiveCount; ++first)
            addPrimitive(topology, std::span(corners_).subspan(first, cornerCount));
    }

    void parseCorners(const Statement& statement) {
        corners_.clear();
        for (std::string_view words = statement.values(); !words.empty();)
            corners_.push_back(parseCorner(takeWord(words), statement.lineNumber));
    }

    Corner parseCorner(std::string_view word, size_t lineNumber) {
        const auto [position, uv, normal] = splitCorner(word);
        const Corner corner{.position = positions_.resolveIndex(position),
                            .uv = uvs_.resolveIndex(uv),
                            .normal = normals_.resolveIndex(normal)};
        if (corner.position == Corner::kAbsent)
            defects_.add("line {}: there is no vertex {} (the file has {}), so the primitive is skipped", lineNumber,
                         position, positions_.totalCount);
        if (corner.uv == Corner::kAbsent && !uv.empty())
            defects_.add("line {}: there is no UV {} (the file has {}), so the corner has no UV", lineNumber, uv,
                         uvs_.totalCount);
        if (corner.normal == Corner::kAbsent && !normal.empty())
            defects_.add("line {}: there is no normal {} (the file has {}), so the normal is recomputed", lineNumber,
                         normal, normals_.totalCount);
        if (position == "0" && !zeroIndexLine_)
            zeroIndexLine_ = lineNumber;
        usesLastPosition_ |= size_t{corner.position} + 1 == positions_.totalCount;
        return corner;
    }

    /// Returns the batch that received the primitive, or null if one of its positions is invalid.
    Batch* addPrimitive(Topology topology, std::span<const Corner> corners) {
        const auto isValid = [&](const Corner& corner) {
            return corner.position != Corner::kAbsent && isFinite(vertexData_.positions[corner.position]);
        };
        if (!std::ranges::all_of(corners, isValid)) {
            hasSkippedPrimitives_ = true;
            return nullptr;
        }
        Batch& batch = batches_[{material_, topology, corners[0].normal != Corner::kAbsent}];
        batch.corners.insert(batch.corners.end(), corners.begin(), corners.end());
        return &batch;
    }

    void warnOnce(std::string_view warning) {
        if (std::ranges::find(warnings_, warning) == warnings_.end())
            warnings_.emplace_back(warning);
    }

    const VertexData& vertexData_;
    const MaterialIndices& materialIndices_;
    DefectLog& defects_;
    std::vector<std::string>& warnings_;
    IndexSpace positions_, uvs_, normals_;
    std::map<BatchKey, Batch> batches_;
    std::vector<Corner> corners_; ///< Of the current statement.
    std::optional<uint32_t> material_;
    std::optional<size_t> zeroIndexLine_;
    size_t triangleCount_ = 0;
    bool usesLastPosition_ = false;
    bool hasSkippedPrimitives_ = false;
};

} // namespace

std::map<BatchKey, Batch> parseBatches(std::string_view text, const VertexData& vertexData,
                                       const MaterialIndices& materialIndices, DefectLog& defects,
                                       std::vector<std::string>& warnings) {
    BatchParser parser(vertexData, materialIndices, defects, warnings);
    forEachStatement(text, [&](const Statement& statement) { parser.parseStatement(statement); });
    return parser.takeBatches();
}

} // namespace myriad::obj
