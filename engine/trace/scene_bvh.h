#pragma once

#include <myriad/lighting/marks.h>
#include <myriad/trace/blas_refit.h>
#include <myriad/trace/tlas.h>

namespace myriad {

struct TraceSceneDesc {
    bool opaque = false; ///< Rays stop at every triangle, whatever its alpha.
    /// The maximum size of a BVH in a storage buffer. A larger one goes into a texture, which is slower to read.
    size_t mostBufferBytes = rhi::profile::kStorageBufferBytes;
};

struct BvhStats {
    size_t triangles = 0; ///< Those of a mesh that instances share count once.
    size_t bytes = 0;
    double buildSeconds = 0; ///< The CPU time of the last update that had work to do.
};

/// Returns whether `device` is NVIDIA's OpenGL or OpenGL ES, whose compiler makes a BVH's traversal stack slow.
bool hasSlowLocalArrays(const rhi::DeviceInfo& device);

/// The two-level BVH of a GpuScene, for shadow rays and the path tracer. New instances that are their mesh's only one
/// are flattened into one BLAS. Any other instance, and any that has moved, is a TLAS leaf over its mesh's own BLAS. A
/// posed instance has a BLAS of its own, which the GPU refits. Glass, lines and points cast no shadows.
class SceneBvh final : public ShadowCaster {
public:
    /// Builds on all cores. `scene` must outlive the BVH. Throws Error past the limits of docs/path-tracing.md.
    SceneBvh(rhi::Device& device, GpuScene& scene, const TraceSceneDesc& desc = {});

    /// Applies the scene's edits since the last call. Call it before recording rays. A move costs a refit, except that
    /// the first move of a flattened instance builds the BLAS of its mesh.
    void update();

    Occluders getOccluders() const override;
    /// Returns the constants and bindings for trace/traversal.glsl. An update can change them.
    std::vector<rhi::Constant> getConstants() const;
    rhi::Bindings getBindings() const;

    /// Returns the Hit::triangle of the first triangle of the instance in slot `index`, unless it has none in the BVH.
    /// The others follow in the order of its mesh.
    std::optional<uint32_t> getFirstTriangle(uint32_t index) const;
    /// Returns a number that grows when an update may have changed those.
    uint64_t getLayoutVersion() const { return layoutVersion_; }
    /// Returns the world position that the shaders' positions are relative to. An update can change it.
    const dvec3& getOrigin() const { return origin_; }
    GpuScene& getScene() const { return scene_; }
    BvhStats getStats() const;

private:
    /// A Blas on the GPU.
    struct ResidentBlas {
        DataPool::Allocation records, triangles;
        size_t triangleCount = 0;
        Tlas::LeafId leaf = gpu::kNone; ///< If it is flattened, its leaf in the TLAS.

        uint32_t getRoot() const { return static_cast<uint32_t>(records->first / kRecordEntries); }
    };
    struct InstanceState {
        Tlas::LeafId leaf = gpu::kNone; ///< None if it is flattened, or has no triangles.
        uint32_t generation = 0;
        uint32_t firstTriangle = 0;
        bool hasMoved = false;
        bool isQueued = false;
        std::shared_ptr<ResidentBlas> flattened; ///< Its instances share it.
        std::vector<uint32_t> leafRecords;       ///< Of its quads in `flattened`.
        DataPool::Allocation posedRecords;       ///< The BLAS of a posed instance.
        uint64_t poseVersion = 0;                ///< Of the pose in that BLAS.
    };

    void reset(const Bounds& bounds);
    void followMaterials();
    void followInstances();
    void followInstance(uint32_t index);
    /// Removes an instance from the BVH, and queues it for `attachQueued` if it is still in the scene.
    void detach(uint32_t index);
    void attachQueued();
    void flatten(std::span<const uint32_t> indices);
    void buildMeshBlases(std::span<const uint32_t> meshIndices);
    void attachPosed(uint32_t index);
    /// Queues the refit of a posed instance's BLAS, unless it has the current pose.
    void followPose(uint32_t index);
    /// Returns the box padding for a BLAS with `bounds`, under an instance with the transform `worldFromMesh`.
    float computePadding(const Bounds& bounds, const dmat4& worldFromMesh) const;
    ResidentBlas allocate(const Blas& blas);
    void upload(Blas& blas, const ResidentBlas& resident);
    /// Returns the box of an instance relative to the origin, and includes it in `maxInstanceSize_`.
    Box measureInstance(uint32_t index);
    gpu::BvhRecord packInstance(uint32_t index) const;

    rhi::Device& device_;
    GpuScene& scene_;
    TraceSceneDesc desc_;
    DataPool records_;
    DataPool::Allocation fixedRecords_;
    std::optional<Tlas> tlas_;
    std::vector<ResidentBlas> meshBlases_; ///< For each mesh slot. Without `records` it is not built.
    std::vector<std::unique_ptr<BlasTemplate>> meshTemplates_; ///< The same, for posed instances.
    BlasRefit refit_;
    std::vector<InstanceState> instances_;
    std::vector<uint32_t> materialFlags_; ///< The quad flags that each material had at the last update.
    std::vector<uint32_t> changed_, queue_;
    std::optional<uint64_t> sceneVersion_;
    uint64_t meshVersion_ = 0, instanceVersion_ = 0, materialVersion_ = 0, layoutVersion_ = 0;
    dvec3 origin_{0};
    float extent_ = 0;      ///< No coordinate of the scene is larger, relative to the origin.
    float builtExtent_ = 0; ///< The extent at the last reset, which the oldest boxes are padded for.
    float maxInstanceSize_ = 0;
    uint32_t maxBlasStack_ = 0;
    bool hasInstanceLeaves_ = false;
    bool hasPosedInstances_ = false;
    double buildSeconds_ = 0;
    rhi::Buffer info_;
};

} // namespace myriad
