#pragma once

#include <myriad/core/math.h>

/// The portable profile: the limits of Intel HD Graphics under all three APIs. Every device throws Error beyond these
/// limits, so a program that runs on one device runs on all.
namespace myriad::rhi::profile {

inline constexpr size_t kStorageBufferBytes = size_t{128} << 20U;
inline constexpr size_t kUniformBufferBytes = 16384;
inline constexpr size_t kSharedBytes = 16384;
inline constexpr size_t kPushBytes = 128;

inline constexpr uint32_t kStorageBuffers = 8; ///< Vertex shaders cannot use storage buffers.
inline constexpr uint32_t kUniformBuffers = 8;
inline constexpr uint32_t kImages = 4;            ///< Only compute shaders can use storage images.
inline constexpr uint32_t kTextures = 16;         ///< In one shader.
inline constexpr uint32_t kPipelineTextures = 20; ///< In a vertex and a fragment shader together.
inline constexpr uint32_t kBindings = 32;         ///< The total of all four binding kinds.

inline constexpr uint32_t kGroupInvocations = 256;
inline constexpr uint32_t kGroupDepth = 64;
inline constexpr uint32_t kGroupsPerAxis = 65535;

inline constexpr uint32_t kTextureSide = 16384;
inline constexpr uint32_t kVolumeSide = 2048;
inline constexpr uint32_t kColorTargets = 4;
inline constexpr uint32_t kVertexStreams = 4;

} // namespace myriad::rhi::profile
