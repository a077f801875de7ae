#pragma once

#include <myriad/shaders/trace/scene_types.h>
#include <myriad/trace/scene_bvh.h>

namespace myriad {

/// A scene for shaders that include trace/rays.glsl, and for the PathTracer. To a SceneBvh it adds what shading a hit
/// needs: all maps, the emissive triangles and the directional lights.
class TraceScene {
public:
    /// Creates an immutable one that keeps no reference to `scene`. Builds the BVH on all cores. Throws Error for a
    /// scene past the limits of docs/path-tracing.md.
    TraceScene(rhi::Device& device, const Scene& scene, const TraceSceneDesc& desc = {});
    /// Creates one that follows the GpuScene of `bvh`. Both must outlive it.
    TraceScene(rhi::Device& device, SceneBvh& bvh);

    /// Updates the BVH, and applies the scene's edits since the last call. Restart a PathTracer afterwards.
    void update();
    /// Returns a number that grows with each update that found a change.
    uint64_t getVersion() const { return version_; }

    /// Returns the constants for a pipeline of any shader that includes trace/scene.glsl.
    const std::vector<rhi::Constant>& constants() const { return constants_; }
    rhi::Bindings bindings() const;

    /// Returns the world position that the shaders' positions are relative to.
    const dvec3& origin() const { return origin_; }
    const Bounds& bounds() const { return bvh_->getScene().bounds(); }
    size_t materialCount() const { return emissiveStrengths_.size(); }
    BvhStats stats() const { return bvh_->getStats(); }
    const SceneBvh& getBvh() const { return *bvh_; }

private:
    /// These return whether the emissive triangles have changed.
    bool findMovedEmitters();
    bool updateMaterials();
    void updateEmitters();

    rhi::Device& device_;
    std::unique_ptr<GpuScene> ownedScene_;
    std::unique_ptr<SceneBvh> ownedBvh_;
    SceneBvh* bvh_ = nullptr;
    std::vector<rhi::Constant> constants_;
    std::vector<float> emissiveStrengths_; ///< For each material, its largest channel of emission.
    std::vector<bool> isEmitter_;          ///< For each instance slot, whether `emitters_` has its triangles.
    std::vector<DirectionalLight> directionalLights_;
    dvec3 origin_{0};
    std::optional<uint64_t> sceneVersion_;
    uint64_t instanceVersion_ = 0, materialVersion_ = 0, layoutVersion_ = 0, version_ = 0;
    uint32_t emitterCount_ = 0;
    float inverseEmittedPower_ = 0;
    rhi::Buffer info_ = device_.createBuffer({.name = "trace scene", .size = sizeof(gpu::TraceSceneInfo)});
    rhi::Texture emitters_;
};

} // namespace myriad
