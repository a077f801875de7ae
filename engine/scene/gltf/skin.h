#pragma once

#include <myriad/scene/defect_log.h>
#include <myriad/scene/gltf/attribute.h>
#include <myriad/scene/scene.h>

#include <span>
#include <vector>

namespace myriad::gltf {

/// Reads skin `index` of the file. `rigNodes` maps the file's node indices to the Rig's. Throws Error.
Skin readSkin(const Document& document, int index, std::span<const uint32_t> rigNodes, DefectLog& defects);

/// The joint weights and the morph targets of a primitive.
class BindData {
public:
    /// `jointCount` is 0 if the primitive is not skinned. Throws Error.
    BindData(const Document& document, const tinygltf::Primitive& primitive, size_t jointCount,
             const std::string& uvAttribute);

    bool isEmpty() const { return jointSets_.empty() && targets_.empty(); }
    size_t getTargetCount() const { return targets_.size(); }

    /// Appends the influences and the morph offsets of the primitive's vertex `index` to `mesh`, with a BindVertex that
    /// refers to them.
    void addVertex(uint32_t index, Mesh& mesh, DefectLog& defects) const;

private:
    /// Four joints for each vertex.
    struct JointSet {
        Attribute joints;
        Attribute weights;
    };
    /// The offsets of the position, the normal, the tangent and the UV.
    using Target = std::array<std::optional<Accessor>, 4>;

    void addInfluences(uint32_t index, Mesh& mesh, DefectLog& defects) const;
    void addMorphOffsets(uint32_t index, Mesh& mesh, DefectLog& defects) const;

    size_t jointCount_;
    std::vector<JointSet> jointSets_;
    std::vector<Target> targets_;
};

} // namespace myriad::gltf
