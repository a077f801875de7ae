#pragma once

#include <myriad/scene/gltf/accessor.h>

#include <optional>

namespace myriad::gltf {

/// The instance transforms of a node's mesh: one identity, or those that EXT_mesh_gpu_instancing lists.
class Copies {
public:
    /// Throws Error.
    Copies(const Document& document, const tinygltf::Node& node);

    size_t size() const { return size_; }
    bool hasTransforms() const { return translations_ || rotations_ || scales_; }
    dmat4 getNodeFromCopy(size_t i) const;

private:
    std::optional<Accessor> translations_, rotations_, scales_;
    size_t size_ = 1;
};

} // namespace myriad::gltf
