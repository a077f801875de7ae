#pragma once

#include <myriad/rhi/device.h>
#include <myriad/shaders/render/types.h>

namespace myriad {

/// The view mode, which selects the quantity in the output image. Exposure applies only to Color.
enum class Show : uint32_t {
    Color = gpu::kShowColor,
    Albedo = gpu::kShowAlbedo,
    Normal = gpu::kShowNormal,
    Depth = gpu::kShowDepth, ///< The distance from the eye; 0 on a miss.
    Clusters = gpu::kShowClusters,
    LightCount = gpu::kShowLightCount,
    Levels = gpu::kShowLevels,
    Budget = gpu::kShowBudget, ///< The fraction of the reflected radiance that comes from folded lights.
    Steps = gpu::kShowSteps,   ///< The traversal step count of the primary ray. VoxelRenderer only.
    Voxel = gpu::kShowVoxel,   ///< The grid coordinates of the hit voxel. VoxelRenderer only.
};

enum class ToneMap : uint32_t {
    Neutral = gpu::kToneMapNeutral,
    Aces = gpu::kToneMapAces,
    Reinhard = gpu::kToneMapReinhard,
    None = gpu::kToneMapNone,
    Hable = gpu::kToneMapHable,
};

/// Creates an RGBA 32-bit float storage image of `size` pixels.
rhi::Texture createFloatImage(rhi::Device& device, const char* name, uvec2 size);

/// Resolves, accumulates and tone-maps color targets into the display image.
class Film {
public:
    Film(rhi::Device& device, uvec2 size);

    /// Averages the first `count` samples of each pixel of `samples`, and returns the resolved image.
    const rhi::Texture& resolve(const rhi::Texture& samples, uint32_t count);
    /// Adds `colorTarget` to a 32-bit float sum and returns the sum. A `batch` of 0 resets it.
    const rhi::Texture& accumulate(const rhi::Texture& colorTarget, uint32_t batch);
    void develop(const rhi::Texture& colorTarget, Show show, ToneMap toneMap, float maxDepth, float vignette = 0);

    /// Returns the 8-bit sRGB output image.
    const rhi::Texture& display() const { return display_; }

private:
    rhi::Device& device_;
    rhi::Pipeline resolve_, accumulate_, develop_;
    rhi::Texture display_, resolved_;
    std::array<rhi::Texture, 2> sums_; ///< Ping-pong targets: OpenGL ES cannot read and write one RGBA32F image.
};

} // namespace myriad
