#pragma once

#include <myriad/scene/gltf/accessor.h>

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace myriad::gltf {

/// One value for each vertex of a primitive, with its morph targets blended in.
class Attribute {
public:
    /// Nothing where the primitive lacks the attribute. It must have positions. Throws Error.
    static std::optional<Attribute> find(const Document& document, const tinygltf::Primitive& primitive,
                                         const std::string& name, std::span<const double> morphWeights = {});

    /// Returns what morph target `target` adds to the attribute, unless it adds nothing. Throws Error.
    static std::optional<Accessor> findOffsets(const Document& document, const tinygltf::Primitive& primitive,
                                               const std::string& name, size_t target);

    size_t size() const { return base_.size(); }

    /// A colour of three components gets an alpha of 1. Other components that are missing are 0.
    vec4 operator[](size_t vertex) const;

private:
    struct Target {
        Accessor offsets;
        float weight;
    };

    Attribute(const Accessor& base, float addedW) : base_(base), addedW_(addedW) {}

    Accessor base_;
    float addedW_;
    std::vector<Target> targets_;
};

} // namespace myriad::gltf
