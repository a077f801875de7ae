#pragma once

#include <myriad/core/error.h>
#include <myriad/core/math.h>

#include <string_view>

// The limits on a scene file. References and compression multiply, so a small file could demand any amount of memory:
// each limit is checked before the allocation. docs/scenes.md lists them with those of files, images and voxels.
namespace myriad {

inline constexpr size_t kMaxJsonDepth = 256;
inline constexpr size_t kMaxJsonValues = size_t{1} << 26U;
inline constexpr size_t kMaxNodeDepth = size_t{1} << 16U;
inline constexpr size_t kMaxMaterials = size_t{1} << 18U;
inline constexpr size_t kMaxInstances = size_t{1} << 23U;
inline constexpr size_t kMaxLightsInFile = size_t{1} << 22U;

/// glTF primitives and their morph targets, counted once for each pose that they are shown in.
inline constexpr size_t kMaxPrimitives = size_t{1} << 20U;

/// The sum over those primitives of their vertices times their morph targets.
inline constexpr size_t kMaxMorphVertices = size_t{1} << 26U;

/// The times and the values of all animation channels.
inline constexpr size_t kMaxKeyframeValues = size_t{1} << 27U;

/// In all meshes, however often they are shown. A point or a line's end counts as one.
inline constexpr size_t kMaxTriangles = size_t{1} << 27U;
inline constexpr size_t kMaxTrianglesBeyondBufferBytes = size_t{1} << 23U;
inline constexpr size_t kMaxInstancedTriangles = size_t{1} << 35U;

/// The triangulation time of a concave polygon is quadratic in its corner count.
inline constexpr size_t kMaxConcaveCorners = size_t{1} << 16U;

/// In all of a scene's images together.
inline constexpr size_t kMaxTexturePixels = size_t{1} << 32U;

/// Draco can pack any number of triangles into a few bytes. It may unpack to this much, and more for each packed byte.
inline constexpr size_t kMaxDracoBaseBytes = size_t{64} << 20U;
inline constexpr size_t kMaxDracoRatio = 256;

/// Throws Error if `count` exceeds `limit`. `things` is the plural noun for the message.
inline void requireAtMost(size_t limit, size_t count, std::string_view things) {
    if (count > limit)
        throw Error("{} {} are too many: the limit is {}", count, things, limit);
}

/// Throws Error unless `index` is below `count`. `typeName` is a singular noun.
inline void requireIndex(size_t index, size_t count, std::string_view typeName) {
    if (index >= count)
        throw Error("{} index {} is out of range: the count is {}", typeName, index, count);
}

} // namespace myriad
