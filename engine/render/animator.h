#pragma once

#include <myriad/gpu_scene/gpu_scene.h>
#include <myriad/lighting/light_pool.h>
#include <myriad/scene/scene_pose.h>

namespace myriad {

/// Identifies the parts of a Scene that was added to a RenderScene.
struct RenderSceneIds : SceneIds {
    std::vector<LightId> lights;
    uint32_t firstDirectionalLight = 0; ///< In GpuScene::directionalLights.
};

/// One animated copy of a Scene.
struct Actor {
    std::shared_ptr<const Scene> model;
    RenderSceneIds ids;
    dmat4 worldFromModel{1};
    Playback playback;
    std::unique_ptr<ScenePose> pose;
    std::vector<MeshPose> meshPoses; ///< For each moving attachment.
    bool isEdited = false;           ///< Since the last update.
    bool hasMoved = false;           ///< `worldFromModel` has changed since the last update.
    bool isPoseCurrent = true;
};

using ActorId = SlotId<Actor>;

/// Plays the clips of a RenderScene's actors, and makes their instances, lights and materials follow. Its edits take
/// effect in `update`, which every view calls before a frame. Every function throws Error for a stale ID.
class Animator {
public:
    /// `scene` and `lights` must outlive it.
    Animator(GpuScene& scene, LightPool& lights) : scene_(scene), lights_(lights) {}

    /// Throws Error unless the clips exist and the numbers are finite.
    void setPlayback(ActorId actor, const Playback& playback);
    /// Moves a whole actor. `worldFromModel` must be affine and finite.
    void setTransform(ActorId actor, const dmat4& worldFromModel);
    /// Makes `parentFromNode` replace whatever the clips give `node`, such as a door or a head. An empty one returns
    /// the node to the clips. Rig::findNode gives a node's index.
    void setNodeTransform(ActorId actor, uint32_t node, const std::optional<dmat4>& parentFromNode);

    /// These return the current state of a node, or of an element of Scene::cameras, in world space.
    dmat4 getWorldFromNode(ActorId actor, uint32_t node);
    Camera getCamera(ActorId actor, uint32_t camera);
    const Actor& getActor(ActorId actor) const { return actors_.at(actor); }

    /// Evaluates the edited actors on all cores, and edits the scene where they have changed. It leaves out instances
    /// and lights that have been removed.
    void update();

private:
    friend class RenderScene;

    ActorId add(std::shared_ptr<const Scene> model, RenderSceneIds ids, const dmat4& worldFromModel);
    /// Also removes its instances and its lights.
    void remove(ActorId id);
    /// Returns the actor, which the next update will visit.
    Actor& edit(ActorId id);
    /// Fills `updates` for the instances of `actor`. One that has not changed gets a stale ID.
    void computeInstances(Actor& actor, std::span<InstancePose> updates) const;
    void updateLights(const Actor& actor);
    void updateMaterials(const Actor& actor);

    GpuScene& scene_;
    LightPool& lights_;
    SlotMap<Actor> actors_{"actor"};
    std::vector<ActorId> editedActors_;
    std::vector<InstancePose> updates_;
};

/// Returns `light` transformed by `transform`. Its range and intensity scale too, so that its effect on the transformed
/// scene is unchanged.
Light transformLight(Light light, const dmat4& transform);

} // namespace myriad
