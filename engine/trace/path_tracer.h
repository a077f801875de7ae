#pragma once

#include <myriad/lighting/light_sampler.h>
#include <myriad/trace/aperture.h>
#include <myriad/trace/scheduler.h>
#include <myriad/trace/trace_panorama.h>
#include <myriad/trace/trace_scene.h>

namespace myriad {

enum class PixelFilter {
    Point,    ///< Rays pass through the pixel center and textures are filtered over the pixel, as in forward+.
    Box,      ///< Uniform over the pixel.
    Gaussian, ///< A standard deviation of 0.5 pixels, truncated at a radius of 2 pixels.
};

struct PathTracerDesc {
    static constexpr uint32_t kMaxBounces = 255;

    uvec2 size{1920, 1080};
    uint32_t bounces = 8; ///< 0 is direct light only.
    PixelFilter filter = PixelFilter::Box;
    Schedule schedule = Schedule::Wavefront;
};

struct Lens {
    float radius = 0;                   ///< In metres. 0 is a pinhole camera.
    float focusDistance = 1;            ///< In metres, along the view direction.
    uint32_t blades = 0;                ///< 0 is a disk. 3 or more is a polygon with a vertex at the top.
    float degrees = 0;                  ///< The clockwise rotation of the aperture.
    const Aperture* aperture = nullptr; ///< Overrides `blades`. Its longer side spans the lens diameter.

    bool operator==(const Lens&) const = default;
};

/// The view parameters of a path-traced image. `panorama` and `lens.aperture` must stay alive until the next restart.
struct PathShot {
    Camera camera;
    Lens lens;
    vec3 environment{0}; ///< The radiance of a uniform environment, or the scale factor of `panorama`.
    const TracePanorama* panorama = nullptr;
    float backdrop = 1; ///< Scales the environment radiance for primary rays.

    bool operator==(const PathShot&) const = default;
};

/// A progressive path tracer. It lights a scene with its emissive triangles, its directional lights, the lights of a
/// LightPool and the environment.
class PathTracer {
public:
    /// Throws Error if `desc.bounces` exceeds kMaxBounces.
    PathTracer(rhi::Device& device, const TraceScene& scene, LightPool& lights, const PathTracerDesc& desc = {});

    /// Resets accumulation for `shot` and the current lights, starting at the sample index `firstSample`. Call it
    /// before addSamples, and whenever the lights or the shot change. Images of disjoint sample ranges average to the
    /// image of their union. Throws Error if `shot.lens` is invalid.
    void restart(const PathShot& shot, uint32_t firstSample = 0);
    /// Records `count` more samples per pixel and updates the output textures. It submits after each sample batch, so
    /// that submissions are short. It does not allocate or read back.
    void addSamples(uint32_t count);

    uint32_t sampleCount() const { return sampleCount_; }
    /// Returns the samples per pixel of one sample batch. A smaller `count` in addSamples underutilizes the device.
    uint32_t samplesPerWave() const { return samplesPerBatch_; }

    /// Returns the mean linear radiance. Alpha is the fraction of primary rays that hit.
    const rhi::Texture& radiance() const { return radiance_; }
    /// Returns the mean base color at the primary hit; a miss counts as black. Alpha is 1 if any primary hit is
    /// emissive.
    const rhi::Texture& albedo() const { return albedo_; }
    /// Returns the mean shading normal at the primary hit, normalized and facing the eye (xyz), and the mean distance
    /// in metres (w). Both are 0 if all rays missed.
    const rhi::Texture& normalAndDistance() const { return normalAndDistance_; }
    /// Returns the variance of the mean luminance, assuming independent samples. With one sample, it is the squared
    /// luminance.
    const rhi::Texture& variance() const { return variance_; }

private:
    /// A range of rows whose sums fit in one buffer, and for which one sample per pixel is a short submission.
    struct Band {
        uint32_t firstRow = 0;
        uint32_t pixels = 0;
        rhi::Buffer sums;
    };

    uint32_t getBatchCapacity() const { return bands_[0].pixels * samplesPerBatch_; }

    rhi::Device& device_;
    const TraceScene& scene_;
    LightPool& lights_;
    PathTracerDesc desc_;
    LightSampler sampler_;
    TracePanorama noPanorama_;
    rhi::Buffer frame_;
    rhi::Texture radiance_, albedo_, normalAndDistance_, variance_, noAperture_;
    rhi::Pipeline average_;
    std::vector<Band> bands_;
    std::unique_ptr<Scheduler> scheduler_;
    rhi::Bindings bindings_;
    uint32_t samplesPerBatch_ = 1;
    uint32_t firstSample_ = 0;
    uint32_t sampleCount_ = 0;
};

} // namespace myriad
