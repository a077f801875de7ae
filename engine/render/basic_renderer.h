#pragma once

#include <myriad/core/progress.h>
#include <myriad/render/assignment.h>
#include <myriad/render/environment_map.h>
#include <myriad/render/film.h>
#include <myriad/render/geometry/culling_desc.h>

namespace myriad {

struct RendererDesc {
    uvec2 size{1920, 1080};
    Show show = Show::Color;
    uint32_t samples = 1; ///< The rasterizer's MSAA sample count, for Show::Color. Every device supports 4.
    uint32_t bounces = 1; ///< The maximum number of indirect bounces, in the renderers that trace paths.
    /// Makes a Renderer shade opaque surfaces in a compute shader, from a G-buffer. It requires `samples` to be 1.
    bool deferred = false;
    /// The geometry that casts a Renderer's shadows, such as a SceneBvh or a ShadowGrid. It must outlive the renderer.
    const ShadowCaster* shadows = nullptr;
    /// Maximum number of punctual lights that the clipmap traces from one pixel, in [2, 32].
    uint32_t shadowRays = gpu::kMaxShadowRays;
    /// Makes the shading kernel load each tile's lights into shared memory. A GPU with a large L1 cache is faster
    /// without.
    bool tileLights = false;
    /// Gives forward+ a color target of full floats where it has neither MSAA nor blending. That doubles the target's
    /// bandwidth, and saves `readLinear` from shading again. The result is the same.
    bool prefersFloatTarget = false;
    /// Makes `getDepth` valid under MSAA too, which can cost a second depth pass.
    bool exposesDepth = false;
    CullingDesc culling;
    /// Makes deferred shading draw a visibility buffer, and sample the materials in compute shaders. Otherwise it draws
    /// the G-buffer directly. The default is true for a discrete GPU.
    std::optional<bool> usesVisibilityBuffer;
};

/// The parameters of one frame.
struct Shot {
    Camera camera;
    vec3 environment{0}; ///< The radiance of a uniform environment, or the factor of `environmentMap`.
    const EnvironmentMap* environmentMap = nullptr;
    float backdrop = 1;   ///< Scales the environment where the camera sees it directly.
    float exposureEv = 0; ///< Each step doubles the image's brightness.
    ToneMap toneMap = ToneMap::Neutral;
    /// Shades from the last frame's light lists, so that they can be inspected from another camera.
    bool keepsAssignment = false;
    /// Receives the completed fraction of a frame that takes many submissions.
    Progress onProgress;
    uint32_t paths = 1; ///< The samples per pixel that a renderer that traces paths adds in this frame.
    /// Is called between those samples. If it returns true, the frame ends with the samples so far.
    std::function<bool()> stops;
    float vignette = 0; ///< Darkens the display's corners, to a quarter at 1.
    /// Is called outside any render pass with the frame's exposed HDR image, and returns the image to tone map.
    std::function<const rhi::Texture&(const rhi::Texture&)> beforeToneMap;
};

/// The base of all renderers. It owns the frame's uniforms and the tone mapping.
class BasicRenderer {
public:
    virtual ~BasicRenderer() = default;

    /// Records one frame, in scopes named depth, assign, shade and film.
    virtual void render(const Shot& shot) = 0;

    /// Waits for the last frame, and returns its linear radiance with the range of full floats. Where the color target
    /// has half floats, this shades the frame again at other exposures, so the frame's environment map must still
    /// exist and its lights must be unchanged.
    virtual Image readLinear() { return readTarget(); }
    /// Returns the same without shading again. Values may be clamped to 2^-24 to 65,504, after exposure.
    Image readTarget() { return mergedImage_ ? *mergedImage_ : readUnexposed(*colorTarget_); }
    /// Returns an even grid of at most 256 x 256 of those pixels, which is enough for metering and far quicker.
    Image readPreview();
    /// Waits for the last frame, and returns the display's sRGB values from 0 to 1.
    Image readDisplay() { return device_.read(film_.display()); }
    /// Makes `readLinear` do without shading again, until the next frame. Call it when the frame's inputs have changed.
    virtual void forgetFrameInputs() {}
    /// Tone maps the last frame to the display again with `shot`'s exposure, curve and vignette. It is for Show::Color.
    void redevelop(const Shot& shot);
    /// Waits for the last frame, and returns the statistics of its light lists.
    virtual ClusterStats measure() { return {}; }
    /// Returns the samples per pixel accumulated since the last reset, or 0 if the renderer traces no paths.
    virtual uint32_t pathCount() const { return 0; }
    /// Discards those samples, so that the next frame is the same as the first.
    virtual void restart() {}

    /// Returns the tone-mapped image, in sRGB bytes.
    const rhi::Texture& display() const { return film_.display(); }
    /// Returns the last frame's reversed-Z depth, with one sample per pixel. For the path tracer it is
    /// PathTracer::normalAndDistance.
    virtual const rhi::Texture& getDepth() const = 0;
    /// Returns the projection of the last frame. There must have been one.
    const View& getView() const { return view_.value(); } // NOLINT(bugprone-unchecked-optional-access)

protected:
    BasicRenderer(rhi::Device& device, const RendererDesc& desc);

    /// Returns the projection for `shot`, with a depth range that suits `scene`.
    View createView(const Shot& shot, Bounds scene) const;
    /// Records the frame's uniforms, and returns their bindings with those of the environment. `origin` is the light
    /// pool's, and `instanceSpace` is relative to the eye.
    rhi::Bindings beginFrame(const Shot& shot, const View& view, const dvec3& origin,
                             std::span<const DirectionalLight> lights, const RaySpace& raySpace,
                             const gpu::InstanceSpace& instanceSpace = {});
    /// Calls `shade(bindings, backdrop)` for each batch of the lights, and returns the sum of the images.
    const rhi::Texture& sumBatches(const Shot& shot, LightAssignment& assignment,
                                   const std::function<const rhi::Texture&(const rhi::Bindings&, float)>& shade);
    /// Calls Shot::beforeToneMap, and tone maps the result to the display.
    void endFrame(const Shot& shot, const rhi::Texture& color, const Bounds& scene);
    /// Returns `color` divided by the frame's exposure.
    Image readUnexposed(const rhi::Texture& color);
    /// Records a change of the frame's uniforms to another exposure factor, for shading its first batch again.
    void setExposure(float exposure);

    rhi::Device& device_;
    RendererDesc desc_;
    bool hasCentreDepth_ = false; ///< Whether the frame binds the texture of render/centre_depth.glsl.
    bool hasHalfTarget_ = false;  ///< Whether the frame passes through a color target of half floats.
    gpu::FrameInfo frame_{};
    Film film_;
    std::optional<Image> mergedImage_; ///< The last frame, once readLinear has overwritten its target.

private:
    rhi::Buffer frameBuffer_;
    rhi::Texture noPanorama_, noPrefilteredPanoramas_;
    std::optional<View> view_;
    const rhi::Texture* colorTarget_ = &film_.display();
};

} // namespace myriad
