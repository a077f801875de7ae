#pragma once

#include <myriad/gpu_scene/deformer.h>
#include <myriad/gpu_scene/material_table.h>
#include <myriad/gpu_scene/meshlet_store.h>
#include <myriad/gpu_scene/slot_map.h>
#include <myriad/gpu_scene/vertex_upload.h>

namespace myriad {

struct GpuMesh {
    std::shared_ptr<const Mesh> source; ///< Null in a free slot.
    uint32_t material = 0;              ///< The index in the GpuScene, which `source->material` need not be.
    Bounds bounds;                      ///< In the mesh's own space.
    MeshGeometry geometry;
    std::vector<uint32_t> instances;          ///< The indices of its instances, in no order.
    std::unique_ptr<const BindPose> bindPose; ///< Null until an instance is posed.
};

/// The deformed vertices of one instance.
struct PosedVertices {
    MeshPose pose;
    Bounds bounds; ///< In the mesh's space.
    /// Space for two sets of vertices. Poses alternate between them, so that the previous one can give velocities.
    DataPool::Allocation storage;
    uint64_t version = 0; ///< The number of poses so far.
};

struct GpuInstance {
    dmat4 worldFromMesh{1};
    uint32_t mesh = 0;
    uint32_t indexInMesh = 0;             ///< Into GpuMesh::instances.
    bool isMirrored = false;              ///< The transform reverses the winding.
    uint32_t vertexOffset = 0;            ///< From the mesh's vertices to the posed ones, modulo 2^32.
    std::unique_ptr<PosedVertices> posed; ///< Null while it has the mesh's rest pose.
};

using MeshId = SlotId<GpuMesh>;
using InstanceId = SlotId<GpuInstance>;

/// The new transform and shape of an instance whose mesh has bind vertices.
struct InstancePose {
    InstanceId instance;
    dmat4 worldFromMesh{1};
    const MeshPose* pose = nullptr;
};

/// Identifies the parts of a Scene that was added to a GpuScene. The vectors have the order of the Scene's.
struct SceneIds {
    std::vector<InstanceId> instances;
    std::vector<MeshId> meshes;
    uint32_t firstMaterial = 0;
    uint32_t firstImage = 0;
};

struct GpuSceneDesc {
    /// Uploads no textures for the rasterizer until `uploadTextures`, so that a scene that is only traced has none.
    bool defersTextures = false;
};

/// A mutable scene on the GPU: geometry, materials, instances and directional lights. The rasterizer, the shadow rays
/// and the path tracer read the same copy. Punctual lights go in a LightPool.
///
/// An edit takes time in proportion to what it changes, and shows in the next frame. It must not be made inside a
/// render pass. An edit with an invalid argument or a stale ID throws Error and changes nothing.
class GpuScene {
public:
    /// Creates an empty scene.
    explicit GpuScene(rhi::Device& device, const GpuSceneDesc& desc = {});
    /// Creates a scene with a copy of `scene`. `onProgress` receives the completed fraction on this thread, and may use
    /// the device. Throws Error if `scene` exceeds a limit.
    GpuScene(rhi::Device& device, const Scene& scene, const Progress& onProgress = {});
    GpuScene(const GpuScene&) = delete;
    GpuScene& operator=(const GpuScene&) = delete;

    /// Adds the meshes, instances, materials, images and directional lights of `scene`, transformed by
    /// `worldFromScene`. It keeps a reference to `scene` in place of a copy, so `scene` must not change afterwards.
    SceneIds addScene(const std::shared_ptr<const Scene>& scene, const dmat4& worldFromScene = dmat4(1),
                      const Progress& onProgress = {});
    /// Adds the instances and the directional lights of `scene` again, over the meshes that addScene has returned as
    /// `ids`.
    SceneIds addCopy(const Scene& scene, SceneIds ids, const dmat4& worldFromScene);

    /// Adds an image, and returns its index for Map::image.
    uint32_t addImage(ByteImage image);
    /// Adds a material, and returns its index for Mesh::material.
    uint32_t addMaterial(const Material& material);
    void setMaterial(uint32_t index, const Material& material);
    const Material& getMaterial(uint32_t index) const;

    /// Adds a mesh, which is not drawn until it has an instance.
    MeshId addMesh(Mesh mesh);
    /// Removes a mesh and all its instances.
    void removeMesh(MeshId mesh);

    /// Adds an instance of `mesh`. `worldFromMesh` must be affine and finite.
    InstanceId addInstance(MeshId mesh, const dmat4& worldFromMesh = dmat4(1));
    void removeInstance(InstanceId instance);
    /// Moves an instance. A scale of 0 hides it.
    void setTransform(InstanceId instance, const dmat4& worldFromMesh);
    const dmat4& getTransform(InstanceId instance) const { return instances_.at(instance).worldFromMesh; }
    /// Skins and morphs instances, in one dispatch for all. Each may be listed once.
    void setPoses(std::span<const InstancePose> poses);
    /// These return whether an ID is not stale.
    bool contains(InstanceId instance) const { return instances_.contains(instance); }
    bool contains(MeshId mesh) const { return meshes_.contains(mesh); }

    /// Replaces all directional lights. There can be up to 16, and none may have a direction of zero.
    void setDirectionalLights(std::vector<DirectionalLight> lights);
    std::span<const DirectionalLight> directionalLights() const { return directionalLights_; }

    /// Returns a box around all instances, which can be loose for a while after edits. A scene with no extent gets a
    /// box of one metre.
    const Bounds& bounds() const;
    /// Returns a copy of the current content, without the free slots.
    Scene exportScene() const;

    // Renderers and ray structures use the rest.

    /// Ends GpuSceneDesc::defersTextures.
    void uploadTextures(const Progress& onProgress = {}) { materials_.enableTextures(onProgress); }
    /// Uploads the maps that rays will sample.
    void uploadAtlases(AtlasContent content) { materials_.enableAtlases(content); }
    /// Records the upload of the instances that have changed, and returns what shaders need to read them relative to
    /// `origin`. It can change the bindings.
    gpu::InstanceSpace uploadInstances(const dvec3& origin) const;
    /// Returns the rasterizer's data, which views create on demand.
    MeshletStore& getMeshlets() const { return meshlets_; }

    const SlotMap<GpuMesh>& getMeshes() const { return meshes_; }
    const SlotMap<GpuInstance>& getInstances() const { return instances_; }
    /// Returns a box around the instance in slot `index`, in world space.
    const Bounds& getInstanceBounds(uint32_t index) const { return instanceBounds_[index]; }
    /// Returns its box in the mesh's space.
    const Bounds& getLocalBounds(const GpuInstance& instance) const {
        return instance.posed ? instance.posed->bounds : meshes_[instance.mesh].bounds;
    }
    const MaterialTable& getMaterials() const { return materials_; }
    /// Returns the features that the scene has ever needed. They are never switched off, so edits rarely recompile.
    const SceneFeatures& getFeatures() const { return features_; }

    const ChangeLog& getMeshChanges() const { return meshChanges_; }
    const ChangeLog& getInstanceChanges() const { return instanceChanges_; }
    /// Returns a number that grows with each edit, except those of directional lights.
    uint64_t getVersion() const;
    /// Returns a number that grows when an instance is added or removed, or changes between mirrored and not.
    uint64_t getMembershipVersion() const { return membershipVersion_; }

    /// Returns the pool that shaders read through gpu_scene/scene_data.glsl.
    DataPool& getData() { return data_; }
    const rhi::Texture& getDataTexture() const { return data_.getTexture(); }
    /// Returns the bindings for the includes in shaders/gpu_scene. An edit can change them.
    rhi::Bindings getBindings() const;

private:
    /// Checks that the instances and the directional lights of `scene` can be added, and returns all those lights.
    std::vector<DirectionalLight> validateCopy(const Scene& scene, const dmat4& worldFromScene) const;
    MeshId insertMesh(std::shared_ptr<const Mesh> source, uint32_t material, MeshGeometry geometry);
    /// It takes a copy, since `material` may be an element of the table that is about to grow.
    void writeMaterial(uint32_t index, Material material);
    /// Validates `poses`, uploads the bind poses that they need, and returns the box of each.
    std::vector<Bounds> preparePoses(std::span<const InstancePose> poses);
    /// Also records the change of the instance.
    void setInstanceBounds(uint32_t index, const Bounds& bounds);

    rhi::Device& device_;
    // The mutable members are copies that are brought up to date on demand.
    mutable DataPool data_;
    mutable MeshletStore meshlets_;
    mutable DataPool::Allocation instanceTable_;
    mutable uint64_t uploadedVersion_ = 0;
    Deformer deformer_;
    MaterialTable materials_;
    SlotMap<GpuMesh> meshes_{"mesh"};
    SlotMap<GpuInstance> instances_{"instance"};
    std::vector<Bounds> instanceBounds_; ///< Empty for a free slot.
    ChangeLog meshChanges_, instanceChanges_;
    uint64_t membershipVersion_ = 0;
    SceneFeatures features_;
    std::vector<DirectionalLight> directionalLights_;
    mutable std::optional<Bounds> totalBounds_; ///< Around all instances. It is reset when it must be recomputed.
    mutable Bounds bounds_;
    size_t looseEditCount_ = 0; ///< The edits since `totalBounds_` may have become larger than necessary.
};

/// Returns a pointer that refers to `scene` without owning it, for GpuScene::addScene. `scene` must outlive its users.
inline std::shared_ptr<const Scene> borrowScene(const Scene& scene) {
    return {std::shared_ptr<const Scene>(), &scene};
}

} // namespace myriad
