#include <myriad/scene/ply/tables.h>

#include <myriad/scene/attribute_validator.h>
#include <myriad/scene/limits.h>
#include <myriad/scene/local_origin.h>
#include <myriad/scene/ply/colors.h>
#include <myriad/scene/vertex_colors.h>

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <utility>

namespace myriad::ply {
namespace {

size_t findIndexColumn(const Element& element) {
    for (const char* name : {"vertex_indices", "vertex_index"})
        if (const std::optional<size_t> column = element.findList(name))
            return *column;
    throw Error("the {} element has no list of vertex_indices", element.name);
}

std::optional<std::pair<size_t, size_t>> findUvColumns(const Element& element) {
    for (const auto& [u, v] : {std::pair{"texture_u", "texture_v"}, {"texture_s", "texture_t"}, {"s", "t"}, {"u", "v"}})
        if (element.findScalar(u) && element.findScalar(v))
            return std::pair(*element.findScalar(u), *element.findScalar(v));
    return std::nullopt;
}

/// PLY's v points up, and the scene's points down.
vec2 convertUv(double u, double v, const AttributeValidator& validator) {
    const vec2 uv = validator.sanitizeUv({u, v});
    return {uv.x, 1 - uv.y};
}

void finalizeColors(std::span<vec4> colors, const ColorColumns& columns) {
    if (columns.getFormat() == ColorColumns::Format::Float)
        decodeFloatColors(colors, Encoding::Linear);
    else
        std::ranges::transform(colors, colors.begin(), clampColor);
}

class TableReader {
public:
    TableReader(Reader& reader, DefectLog& defects)
        : reader_(reader), defects_(defects), vertexCount_(reader.header().vertices().count),
          textureCount_(reader.header().textureFiles.size()) {}

    Tables readTables() {
        requireAtMost(kMaxTriangles, vertexCount_, "vertices");
        const Header& header = reader_.header();
        const Element* vertices = &header.vertices();
        if (textureCount_ > 0) { // Without a texture, UVs would only split vertices.
            uvColumns_ = findUvColumns(*vertices);
            hasCornerUvs_ = std::ranges::any_of(header.elements, [](const Element& element) {
                return element.name == "face" && element.count > 0 && element.findList("texcoord");
            });
            if (!hasCornerUvs_ && uvColumns_)
                tables_.vertexTexture = 0;
            else if (!hasCornerUvs_)
                defects_.add("the texture {} is skipped: the file has no texture coordinates", header.textureFiles[0]);
        }
        for (const Element& element : header.elements) {
            if (&element == vertices)
                readVertices(element);
            else if (element.name == "face" && element.count > 0)
                readFaces(element);
            else if (element.name == "tristrips" && element.count > 0)
                readStrips(element);
        }
        if (!tables_.faceColors.empty())
            tables_.faceColors.resize(tables_.faces.size(), vec4(1));
        return std::move(tables_);
    }

private:
    void readVertices(const Element& element) {
        const VectorColumns positions = VectorColumns::requirePositions(element);
        const std::optional<VectorColumns> normals = VectorColumns::find(element, {"nx", "ny", "nz"});
        const ColorColumns colors(element);
        Mesh& mesh = tables_.vertexData;
        std::vector<dvec3> worldPositions;
        worldPositions.reserve(element.count);
        mesh.vertices.reserve(element.count);
        reader_.read(element, [&](const Row& row) {
            const AttributeValidator validator{defects_, "vertex", row.index};
            Vertex& vertex = mesh.vertices.emplace_back();
            if (colors.hasColors())
                mesh.colors.emplace_back(colors.readColor(row), 1);
            if (!validator.validatePosition(worldPositions.emplace_back(positions.in(row))))
                return;
            vertex.normal = normals ? validator.sanitizeNormal(normals->in(row)) : vec3(0);
            tables_.hasNormals |= vertex.normal != vec3(0);
            if (uvColumns_)
                vertex.uv = convertUv(row.scalars[uvColumns_->first], row.scalars[uvColumns_->second], validator);
            if (colors.hasColors())
                validator.validateColor(mesh.colors.back());
        });
        finalizeColors(mesh.colors, colors);
        tables_.hasGaussianSplats = colors.getFormat() == ColorColumns::Format::SphericalHarmonic;
        tables_.origin = computeLocalOrigin(worldPositions);
        for (size_t i = 0; i < worldPositions.size(); ++i)
            mesh.vertices[i].position = convertToLocal(worldPositions[i], tables_.origin);
    }

    void readFaces(const Element& element) {
        const size_t indexColumn = findIndexColumn(element);
        const std::optional<size_t> uvColumn = hasCornerUvs_ ? element.findList("texcoord") : std::nullopt;
        const std::optional<size_t> textureColumn = element.findScalar("texnumber");
        const ColorColumns colors(element);
        requireAtMost(kMaxTriangles, element.count, "faces");
        const size_t firstFace = tables_.faces.size();
        if (colors.hasColors())
            tables_.faceColors.resize(firstFace, vec4(1));
        reader_.read(element, [&](const Row& row) {
            const AttributeValidator validator{defects_, "face", row.index};
            const std::vector<double>& indices = row.lists[indexColumn];
            countTriangles(indices.size());
            if (!addFace(indices, element, row))
                return;
            Face& face = tables_.faces.back();
            if (uvColumn && setCornerUvs(row.lists[*uvColumn], validator))
                face.texture = 0;
            if (textureColumn && face.texture != kNoTexture)
                face.texture = resolveTexture(row.scalars[*textureColumn], row.index);
            if (colors.hasColors())
                validator.validateColor(tables_.faceColors.emplace_back(colors.readColor(row), 1));
        });
        if (colors.hasColors())
            finalizeColors(std::span(tables_.faceColors).subspan(firstFace), colors);
    }

    /// An index of -1 starts a new strip. Every other triangle swaps two corners, so that all have the same winding.
    void readStrips(const Element& element) {
        const size_t indexColumn = findIndexColumn(element);
        reader_.read(element, [&](const Row& row) {
            countTriangles(row.lists[indexColumn].size());
            dvec3 last(0);
            size_t length = 0;
            for (const double index : row.lists[indexColumn]) {
                length = index == -1 ? 0 : length + 1;
                last = {last.y, last.z, index};
                const dvec3 triangle = length % 2 == 1 ? last : dvec3(last.x, last.z, last.y);
                if (length >= 3 && last.x != last.y && last.y != last.z && last.z != last.x)
                    addFace(std::array{triangle.x, triangle.y, triangle.z}, element, row);
            }
        });
    }

    /// Returns whether the face is valid and was added.
    bool addFace(std::span<const double> indices, const Element& element, const Row& row) {
        if (indices.size() < 3) {
            defects_.add("face {}: it has {} corners, so it is skipped", row.index, indices.size());
            return false;
        }
        for (const double index : indices) {
            if (!(index >= 0 && index < static_cast<double>(vertexCount_))) {
                defects_.add("{} {}: the index {} is out of range for {} vertices, so the primitive is skipped",
                             element.name, row.index, index, vertexCount_);
                tables_.hasSkippedFaces = true;
                return false;
            }
        }
        for (const double index : indices)
            tables_.corners.push_back(static_cast<uint32_t>(index));
        tables_.faces.push_back(
            {.cornerCount = static_cast<uint32_t>(indices.size()), .texture = tables_.vertexTexture});
        if (hasCornerUvs_)
            tables_.cornerUvs.resize(tables_.corners.size(), vec2(0));
        return true;
    }

    /// Sets the UVs of the last face, and returns whether `values` has a pair for each corner.
    bool setCornerUvs(std::span<const double> values, const AttributeValidator& validator) {
        const std::span<vec2> uvs = std::span(tables_.cornerUvs).last(tables_.faces.back().cornerCount);
        if (values.size() != 2 * uvs.size()) {
            if (!values.empty())
                defects_.add("face {}: texcoord has {} values for {} corners, so the face is untextured",
                             validator.locationIndex, values.size(), uvs.size());
            return false;
        }
        for (size_t i = 0; i < uvs.size(); ++i)
            uvs[i] = convertUv(values[2 * i], values[2 * i + 1], validator);
        return true;
    }

    /// A `texnumber` of -1 marks an untextured face.
    uint32_t resolveTexture(double number, size_t faceIndex) {
        if (number >= 0 && number < static_cast<double>(textureCount_))
            return static_cast<uint32_t>(number);
        if (number != -1)
            defects_.add("face {}: texnumber {} is out of range for {} textures, so the face is untextured", faceIndex,
                         number, textureCount_);
        return kNoTexture;
    }

    void countTriangles(size_t cornerCount) {
        triangleCount_ += std::max<size_t>(cornerCount, 3) - 2;
        requireAtMost(kMaxTriangles, triangleCount_, "triangles");
    }

    Reader& reader_;
    DefectLog& defects_;
    size_t vertexCount_;
    size_t textureCount_;
    size_t triangleCount_ = 0;
    std::optional<std::pair<size_t, size_t>> uvColumns_;
    bool hasCornerUvs_ = false;
    Tables tables_;
};

} // namespace

Tables readTables(Reader& reader, DefectLog& defects) {
    return TableReader(reader, defects).readTables();
}

} // namespace myriad::ply
