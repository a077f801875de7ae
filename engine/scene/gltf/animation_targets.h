#pragma once

#include <myriad/scene/gltf/nodes.h>

#include <map>

namespace myriad::gltf {

/// The values of a Rig that one channel writes.
struct AnimationTarget {
    uint32_t firstValue = 0;
    uint32_t width = 1;
    bool isRotation = false;
};

/// Resolves the JSON pointers of KHR_animation_pointer. The first use of a property adds its rest values to the Rig.
class AnimationTargets {
public:
    /// The arguments must outlive it.
    AnimationTargets(const Document& document, const SceneIndices& indices, Rig& rig)
        : document_(document), indices_(indices), rig_(rig) {}

    /// Returns nothing for a property that has no effect on the image. Throws Error if `pointer` names nothing that can
    /// be animated.
    std::optional<AnimationTarget> resolve(const std::string& pointer);

private:
    std::optional<AnimationTarget> resolveNode(int index, std::string_view path);
    /// `object` is the pointer to a material, a light or a camera, and `targets` are its indices in the Scene.
    std::optional<AnimationTarget> resolveProperty(const std::string& object, std::string_view path,
                                                   std::span<const uint32_t> targets,
                                                   std::vector<PropertyBinding>& bindings);
    uint32_t appendValues(std::span<const double> values);

    const Document& document_;
    const SceneIndices& indices_;
    Rig& rig_;
    std::map<std::string, uint32_t> firstValues_; ///< By the pointer to a property's first part.
};

} // namespace myriad::gltf
