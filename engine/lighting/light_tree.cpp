#include <myriad/lighting/light_tree.h>

#include "spirv.h"

#include <algorithm>
#include <bit>

namespace myriad {
namespace {

/// A light can have a node at every depth, and the table must stay half empty.
uint32_t computeSlotBits(size_t lightCapacity) {
    return std::clamp(static_cast<uint32_t>(std::bit_width(lightCapacity * gpu::kMaxTreeDepth)) + 1, 12U, 18U);
}

} // namespace

LightTree::LightTree(rhi::Device& device, size_t lightCapacity)
    : commands_(device.commands()), slotBits_(computeSlotBits(lightCapacity)),
      countDensity_(device.createPipeline({.compute = &spirv::count_density_comp})),
      countNodes_(device.createPipeline({.compute = &spirv::count_nodes_comp})),
      insertLights_(device.createPipeline({.compute = &spirv::insert_lights_comp})),
      sumLeaves_(device.createPipeline({.compute = &spirv::sum_leaves_comp})),
      reduceNodes_(device.createPipeline({.compute = &spirv::reduce_nodes_comp})),
      cutTree_(device.createPipeline({.compute = &spirv::cut_tree_comp})),
      densities_(device.createBuffer({.name = "light densities", .size = sizeof(uint32_t) << gpu::kDensityBits})) {
    commands_.fill(densities_, 0);
}

uint32_t LightTree::getScratchWords() const {
    return (gpu::kGlobalHeaderGroups + getNodeCount() * gpu::kNodeGroups) * gpu::kListAlignment;
}

uint32_t LightTree::getAggregateWords() const {
    return getNodeCount() * gpu::kAggregateGroups * gpu::kListAlignment;
}

void LightTree::describe(gpu::ClipmapInfo& info, const Bounds& scene, uint32_t lightCount) const {
    // The root cube is then at least 256 times as wide as the scene, since lights may be far outside it.
    constexpr double kUnitsAcrossScene = 65536;
    constexpr uint32_t kMinGroups = 32;
    constexpr uint32_t kMaxGroups = 1024;
    const double unitsPerMetre = std::exp2(std::floor(std::log2(kUnitsAcrossScene / scene.thickened().diagonal())));
    info.treeUnitsPerMetre = static_cast<float>(unitsPerMetre);
    info.treeCentre = glm::clamp(glm::round(scene.centre() * unitsPerMetre), -1e9, 1e9);
    info.treeSlotBits = slotBits_;
    info.treeLightGroups = std::clamp(divideRoundingUp(lightCount, gpu::kTreeThreads), kMinGroups, kMaxGroups);
}

void LightTree::countDensity(const rhi::Bindings& scratch, const rhi::Buffer& dispatches) {
    commands_.dispatchIndirect(countDensity_, scratch, dispatches, offsetof(gpu::DispatchArguments, treeLights));
}

void LightTree::buildNodes(const rhi::Bindings& scratch, const rhi::Buffer& dispatches) {
    for (const rhi::Pipeline* kernel : {&countNodes_, &insertLights_, &sumLeaves_})
        commands_.dispatchIndirect(*kernel, scratch, dispatches, offsetof(gpu::DispatchArguments, treeLights));
    commands_.dispatchIndirect(reduceNodes_, scratch, dispatches, offsetof(gpu::DispatchArguments, treeNodes));
}

void LightTree::cut(const rhi::Bindings& scratch, const rhi::Buffer& dispatches) {
    commands_.dispatchIndirect(cutTree_, scratch, dispatches, offsetof(gpu::DispatchArguments, treeBricks));
}

} // namespace myriad
