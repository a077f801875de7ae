#pragma once

#include <myriad/rhi/device.h>
#include <myriad/shaders/lighting/clipmap/types.h>

namespace myriad {

/// The part of a Clipmap that merges dense lights into aggregate emitters. Its dispatches are indirect, and are empty
/// unless the frame's pairs overflow. shaders/lighting/aggregates/tree.glsl describes the tree.
class LightTree {
public:
    /// `lightCapacity` is the capacity of the light pool, which sizes the tree.
    LightTree(rhi::Device& device, size_t lightCapacity);

    /// Returns the words at the start of the reference buffer that the tree uses while it is built.
    uint32_t getScratchWords() const;
    /// Returns the words that the aggregate emitters take at the end of the reference buffer.
    uint32_t getAggregateWords() const;

    /// Sets the fields of `info` that describe the tree. `scene` is relative to the pool's origin.
    void describe(gpu::ClipmapInfo& info, const Bounds& scene, uint32_t lightCount) const;

    /// These record the steps of a build, in this order. `scratch` has the clipmap's bindings and getBindings(), and
    /// `dispatches` holds a gpu::DispatchArguments. The second pairing belongs between the first two steps.
    void countDensity(const rhi::Bindings& scratch, const rhi::Buffer& dispatches);
    void buildNodes(const rhi::Bindings& scratch, const rhi::Buffer& dispatches);
    void cut(const rhi::Bindings& scratch, const rhi::Buffer& dispatches);

    rhi::Bindings getBindings() const { return {{"Densities", densities_}}; }
    size_t getMemoryBytes() const { return densities_.bytes(); }

private:
    uint32_t getNodeCount() const { return gpu::kTreeRoots + (1U << slotBits_); }

    rhi::Commands& commands_;
    uint32_t slotBits_;
    rhi::Pipeline countDensity_, countNodes_, insertLights_, sumLeaves_, reduceNodes_, cutTree_;
    rhi::Buffer densities_;
};

} // namespace myriad
