#pragma once

#include <myriad/gpu_scene/packing.h>
#include <myriad/shaders/trace/bvh_types.h>
#include <myriad/trace/box.h>

#include <bit>

// Packs the records that shaders/trace/bvh_types.h describes.
namespace myriad {

inline constexpr uint32_t kRecordEntries = sizeof(gpu::BvhRecord) / sizeof(uvec4);

/// Boxes are padded by this fraction of the largest coordinate that a ray's origin can have, which covers the rounding
/// errors of both the box and the triangle test.
inline constexpr float kBoxPadding = 0x1p-19F;

/// Returns a node with no children yet, which every ray misses.
inline gpu::BvhRecord makeNodeRecord(const vec3& centre = vec3(0), uint32_t firstChild = gpu::kFirstFreeRecord) {
    return {{packRow(centre, firstChild), uvec4(gpu::kEmptySlab), uvec4(gpu::kEmptySlab), uvec4(gpu::kEmptySlab)}};
}

/// Returns the word of a child's box on one axis. `low` and `high` are relative to the node's centre.
inline uint32_t packSlab(double low, double high) {
    const uint32_t centre = std::bit_cast<uint32_t>(static_cast<float>((low + high) / 2)) & 0xFFFF0000U;
    // The bits of the half width are also the low bits of the centre. This first guess is nearly always large enough.
    const auto computeHalf = [&](uint32_t half) {
        const double packedCentre = std::bit_cast<float>(centre | half);
        return (std::bit_cast<uint32_t>(static_cast<float>(std::max(packedCentre - low, high - packedCentre))) >> 16U) +
               1;
    };
    for (uint32_t half = computeHalf(std::bit_cast<uint32_t>(static_cast<float>((high - low) / 2)) >> 16U);;) {
        const uint32_t required = computeHalf(half);
        if (required <= half)
            return centre | half;
        half = required;
    }
}

/// Stores `box`, grown by `padding`, as the box of child `slot` of `node`.
inline void setChildBox(gpu::BvhRecord& node, uint32_t slot, const Box& box, float padding) {
    const dvec3 centre = glm::uintBitsToFloat(uvec3(node.rows[0]));
    for (int axis = 0; axis < 3; ++axis)
        node.rows[1 + axis][static_cast<int>(slot)] =
            box.empty() ? gpu::kEmptySlab
                        : packSlab(box.min[axis] - centre[axis] - padding, box.max[axis] - centre[axis] + padding);
}

/// `root` is the record index of the mesh's BLAS, and `position` is the instance's translation.
inline gpu::BvhRecord makeInstanceRecord(const mat3& meshFromWorld, const vec3& position, uint32_t instance,
                                         uint32_t root) {
    return {{packRow(position, gpu::kInstanceRecord), packRow(meshFromWorld[0], instance),
             packRow(meshFromWorld[1], root), packRow(meshFromWorld[2], 0U)}};
}

} // namespace myriad
