#pragma once

#include <myriad/scene/deformation.h>

#include <map>

namespace myriad {

/// As a ClipTime::clip, plays every clip at once. Files whose clips each move other objects need that.
inline constexpr uint32_t kAllClips = kNoIndex - 1;

struct ClipTime {
    uint32_t clip = kNoIndex; ///< An index into Rig::clips, kAllClips, or kNoIndex for the rest pose.
    double seconds = 0;
    bool loops = true; ///< If false, the clip holds its first and last pose outside its duration.

    bool operator==(const ClipTime&) const = default;
};

/// One clip at one time, or a blend of two.
struct Playback {
    ClipTime first;
    ClipTime second;
    double blend = 0; ///< From 0, which gives `first`, to 1, which gives `second`.

    bool operator==(const Playback&) const = default;
};

/// Returns the time within `clip` that a looping ClipTime of `seconds` plays.
double wrapClipTime(const Clip& clip, double seconds);

/// The state of one copy of a scene's Rig. Its cost follows the number of nodes that can move, not the scene's size.
class ScenePose {
public:
    /// Creates the rest pose. `scene` must outlive it.
    explicit ScenePose(const Scene& scene);

    /// Throws Error unless the clips of `playback` exist and its numbers are finite.
    void validate(const Playback& playback) const;
    /// Moves the nodes and the properties to `playback`, which it validates.
    void evaluate(const Playback& playback);
    /// Makes `parentFromNode` replace whatever the clips give `node`, from the next `evaluate` on. An empty one returns
    /// the node to the clips. Throws Error if there is no such node.
    void overrideNode(uint32_t node, const std::optional<dmat4>& parentFromNode);

    /// Returns the transform of `node`. Throws Error if there is no such node.
    const dmat4& getSceneFromNode(uint32_t node) const;
    /// Returns the indices of the attachments that can differ from the rest pose.
    std::span<const uint32_t> getMovingAttachments() const { return movingAttachments_; }

    /// Returns the transform of the instance that `attachment` names, and fills `pose` if its mesh has bind vertices. A
    /// hidden instance has a scale of 0.
    dmat4 computeInstance(const Attachment& attachment, MeshPose& pose) const;
    /// Returns the light that `attachment` names. A hidden light has no intensity. For a directional light, the
    /// intensity is the illuminance.
    Light computeLight(const Attachment& attachment) const;
    /// These return element `index` of the scene's array. Each throws Error if there is none.
    Camera computeCamera(uint32_t index) const;
    Material computeMaterial(uint32_t index) const;

    /// Writes this pose into `scene`, which is the constructor's or a copy of it.
    void bake(Scene& scene) const;

private:
    void findMovingParts();
    void sampleClips(const ClipTime& time, std::vector<double>& values) const;
    void blendValues(double fraction);
    void updateNode(uint32_t index, const dmat4& parentFromNode, bool isVisible);

    const Scene* scene_;
    std::vector<double> values_, secondValues_;
    std::vector<dmat4> sceneFromNodes_;
    std::vector<uint8_t> isVisible_; ///< For each node, whether it and all its ancestors are visible.
    std::map<uint32_t, std::optional<dmat4>> overrides_; ///< A released node stays, so that it returns to its pose.
    std::vector<uint32_t> movingNodes_, movingAttachments_;
};

/// These return `light` or `camera` at the origin of a node, facing down its -Z.
Light attachToNode(Light light, const dmat4& sceneFromNode);
/// It returns nothing if the transform leaves the camera no up direction.
std::optional<Camera> attachToNode(Camera camera, const dmat4& sceneFromNode);

} // namespace myriad
