#pragma once

#include <myriad/render/basic_renderer.h>
#include <myriad/render/denoiser.h>
#include <myriad/trace/path_tracer.h>

namespace myriad {

struct PathSettings {
    PixelFilter filter = PixelFilter::Box;
    Lens lens;
    const TracePanorama* panorama = nullptr; ///< Used in place of Shot::environmentMap.
    uint32_t firstSample = 0;                ///< The index of each pixel's first sample.
    bool denoises = false;
};

/// A renderer for the path tracer. Samples accumulate from frame to frame, until the shot, a light or the scene
/// changes.
class PathRenderer final : public BasicRenderer {
public:
    /// `scene` and `lights` must outlive the renderer. Throws Error unless `desc.show` is Color, Albedo, Normal or
    /// Depth.
    PathRenderer(rhi::Device& device, const TraceScene& scene, LightPool& lights, const RendererDesc& desc,
                 const PathSettings& settings = {});

    void render(const Shot& shot) override;
    uint32_t pathCount() const override { return tracer_.sampleCount(); }
    void restart() override { accumulated_.reset(); }
    const rhi::Texture& getDepth() const override { return tracer_.normalAndDistance(); }

    /// Replaces PathSettings::panorama.
    void setPanorama(const TracePanorama* panorama) { settings_.panorama = panorama; }
    /// Returns what the renderer passes to its PathTracer for `shot`.
    PathShot pathShotOf(const Shot& shot) const;

private:
    void trace(const Shot& shot);
    const rhi::Texture& denoise(const rhi::Bindings& outputs);

    const TraceScene& scene_;
    LightPool& lights_;
    PathSettings settings_;
    PathTracer tracer_;
    /// What the accumulated samples show: the shot, and the versions of the lights and of the scene.
    std::optional<std::tuple<PathShot, uint64_t, uint64_t>> accumulated_;
    std::optional<Denoiser> denoiser_;
    rhi::Pipeline split_, show_;
    rhi::Texture light_, guides_, color_;
};

} // namespace myriad
