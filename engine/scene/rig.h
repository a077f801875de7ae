#pragma once

#include <myriad/scene/light.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The node hierarchy and the animation clips of a Scene, as plain data. A ScenePose evaluates them.
//
// Every number that a clip can change has an index in one array of values. A clip's channels write those values, and
// nodes and properties read them.
namespace myriad {

inline constexpr uint32_t kNoIndex = ~0U;

/// A node's transform takes this many values: a translation, a quaternion in the order x, y, z, w, and a scale.
inline constexpr uint32_t kTransformValueCount = 10;
inline constexpr uint32_t kRotationOffset = 3;
inline constexpr uint32_t kScaleOffset = 7;

struct Node {
    std::string name;
    uint32_t parent = kNoIndex; ///< It is lower than the node's own index.
    dmat4 parentFromNode{1};    ///< In the rest pose.
    bool isVisible = true;      ///< If false, the meshes and lights of the node and of its descendants are hidden.
    uint32_t firstTransformValue = kNoIndex; ///< If it is set, those values replace `parentFromNode`.
    uint32_t visibilityValue = kNoIndex;     ///< If it is set, that value replaces `isVisible`.
    uint32_t firstWeightValue = 0;           ///< The morph weights of the node's mesh start here.
    uint32_t weightCount = 0;
    bool hasAnimatedWeights = false;
};

struct Skin {
    std::vector<uint32_t> joints;     ///< Node indices.
    std::vector<dmat4> jointFromBind; ///< The inverse bind matrix of each joint.
};

/// Makes an instance, a light or a camera of the Scene follow a node.
struct Attachment {
    enum class Kind : uint8_t { Instance, Light, DirectionalLight, Camera };

    Kind kind = Kind::Instance;
    uint32_t index = 0; ///< Into the Scene's array of that kind.
    uint32_t node = 0;
    /// For an instance, an optional index into Rig::instanceOffsets. For a light, the index into Rig::lights.
    uint32_t source = kNoIndex;
    uint32_t skin = kNoIndex; ///< The skin of an instance. Its joints replace the node's transform.
};

/// A property of a material, a light or a camera. The comments list the values of those that have several parts.
enum class Property : uint8_t {
    BaseColor,
    Emission, ///< A color and a strength.
    Metallic,
    Roughness,
    NormalScale,
    OcclusionStrength,
    AlphaCutoff,
    Ior,
    Specular,
    SpecularColor,
    Transmission,
    Thickness,
    AttenuationColor,
    AttenuationDistance,
    DiffuseTransmission,
    DiffuseTransmissionColor,
    MapTransform,   ///< An offset, a rotation in radians, and a scale.
    LightIntensity, ///< A color and an intensity.
    LightRange,
    SpotCone, ///< The inner and the outer half-angle, in radians.
    FieldOfView,
    OrthoHalfHeight,
    ClipPlanes, ///< The near and the far distance. A far distance of 0 is infinite.
};

/// Makes a property follow the values from `firstValue` on.
struct PropertyBinding {
    uint32_t index = 0; ///< Into Scene::materials, Rig::lights or Scene::cameras.
    Property property = Property::BaseColor;
    uint32_t firstValue = 0;
    uint32_t map = 0; ///< For Property::MapTransform, the index into kMaterialMaps.
};

enum class Interpolation : uint8_t { Step, Linear, Cubic };

/// The keyframes of `width` consecutive values.
struct Channel {
    uint32_t firstValue = 0;
    uint32_t width = 1;
    Interpolation interpolation = Interpolation::Linear;
    bool isRotation = false;  ///< The values are a quaternion.
    std::vector<float> times; ///< In seconds, and sorted. There is at least one.
    /// `width` values for each time. A cubic keyframe has three times as many: in-tangent, value and out-tangent.
    std::vector<float> values;
};

struct Clip {
    std::string name;
    double duration = 0; ///< The time of the last keyframe, in seconds.
    std::vector<Channel> channels;
};

struct Rig {
    std::vector<Node> nodes;
    std::vector<Skin> skins;
    std::vector<Attachment> attachments;
    std::vector<dmat4> instanceOffsets; ///< Transforms from an instance's mesh to its node.
    std::vector<Light> lights;          ///< The lights that nodes hold. A node gives the position and the direction.
    std::vector<double> restValues;
    /// Each of these is sorted by PropertyBinding::index.
    std::vector<PropertyBinding> materialBindings, lightBindings, cameraBindings;
    std::vector<Clip> clips;

    /// These return the index of the first node or clip that is called `name`.
    std::optional<uint32_t> findNode(std::string_view name) const;
    std::optional<uint32_t> findClip(std::string_view name) const;
};

} // namespace myriad
