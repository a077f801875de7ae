#pragma once

#include <myriad/scene/deformation.h>
#include <myriad/scene/gltf/materials.h>
#include <myriad/scene/gltf/skin.h>

#include <optional>
#include <span>

namespace myriad::gltf {

/// How a node shapes its mesh in the rest pose.
struct RestPose {
    std::span<const double> morphWeights;
    std::span<const JointRows> joints;
};

/// Points, lines or triangles, as a list, strip, loop or fan. Making one checks its layout and is cheap; toMesh reads
/// the data.
class Primitive {
public:
    /// `source` must have positions. Throws Error.
    Primitive(const Document& document, const tinygltf::Primitive& source, const UvSets& uvSets, const RestPose& pose);

    Mesh::Topology topology() const;
    bool hasNormals() const { return normals_.has_value(); }
    size_t countMorphVertices() const { return positions_.size() * bindData_.getTargetCount(); }

    /// How many indices the primitive has as a list.
    size_t cornerCount() const;

    /// Whether indices or vertices are left over after the last whole line or triangle.
    bool hasIncompletePrimitive() const { return cornerCount() < elementCount(); }

    /// The primitive as a list, over only the vertices that it uses, each with a unit normal and tangent. Triangles,
    /// lines and points with an out-of-range index or a non-finite position are skipped, so the result can be empty.
    Mesh toMesh(const Material& material, DefectLog& defects) const;

private:
    size_t elementCount() const { return indices_ ? indices_->size() : positions_.size(); }
    size_t elementAt(size_t corner) const;
    void addVertex(uint32_t index, Mesh& mesh, DefectLog& defects) const;
    /// Keeps the vertices of `mesh` as its bind pose, and replaces them with the rest pose.
    void applyRestPose(Mesh& mesh, const Material& material) const;

    int mode_;
    bool needsSecondUvs_;
    Attribute positions_;
    std::optional<Attribute> normals_, tangents_, colors_, uvs_, secondUvs_;
    BindData bindData_;
    RestPose pose_;
    std::optional<Accessor> indices_;
};

} // namespace myriad::gltf
