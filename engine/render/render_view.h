#pragma once

#include <myriad/render/path_renderer.h>
#include <myriad/render/render_scene.h>
#include <myriad/render/target_pass.h>

namespace myriad {

enum class RendererKind { Forward, Deferred, Voxel, Path };

struct RenderViewDesc {
    uvec2 size{1920, 1080};
    RendererKind renderer = RendererKind::Forward;
    Show show = Show::Color;
    uint32_t samples = 1; ///< The MSAA sample count of forward+. Every device supports 4.
    bool shadows = true;  ///< For forward+ and deferred shading. The other renderers always have shadows.
    /// The maximum number of indirect bounces. The default is 8 for the path tracer and 1 for voxels.
    std::optional<uint32_t> bounces;
    /// These are as in RendererDesc.
    uint32_t shadowRays = gpu::kMaxShadowRays;
    bool tileLights = false;
    bool prefersFloatTarget = false;
    CullingDesc culling;
    std::optional<bool> usesVisibilityBuffer;

    ClipmapDesc clipmap; ///< The view sets its `scene`.
    /// Creates a LightAssignment to use in place of the clipmap, for the given lights and scene bounds.
    std::function<std::unique_ptr<LightAssignment>(LightPool&, const Bounds&)> createAssignment;
    PathSettings paths; ///< The view sets its `panorama`.

    /// Makes each frame produce FrameTargets, at the cost of one to three full-screen passes.
    bool exposesTargets = false;
    /// Records the caller's own passes, after all of Myriad's shading and before tone mapping. What they draw into
    /// FrameTargets::color reaches the display. It implies `exposesTargets`.
    std::function<void(const FrameTargets&)> customPasses;
};

/// One camera's images of a RenderScene, with the state that lasts from frame to frame: the targets, the light lists,
/// the accumulated samples and the previous transforms. A scene can have any number of views, and must outlive them.
class RenderView {
public:
    /// Throws Error for a size of zero or an unsupported combination of options.
    explicit RenderView(RenderScene& scene, RenderViewDesc desc = {});

    /// Records one frame of the scene as it is now. The environment is the scene's, so the `environment`,
    /// `environmentMap` and `backdrop` of `shot` are ignored. `beforeToneMap` is too: use RenderViewDesc::customPasses.
    void render(Shot shot);

    /// Changes the size of the following frames, and discards the last one. Throws Error if `size` is zero or too
    /// large.
    void resize(uvec2 size);
    /// Changes any options, such as the renderer, and discards the last frame. If it throws, the old options stay.
    void configure(RenderViewDesc desc);
    const RenderViewDesc& getDesc() const { return desc_; }

    /// Returns the last frame, tone mapped, in sRGB bytes. It is ready for Device::present.
    const rhi::Texture& getDisplay() { return requireFrame().display(); }
    /// Returns the last frame's HDR color, depth and velocity. Throws Error unless one was rendered with
    /// `exposesTargets`.
    const FrameTargets& getTargets() const;
    /// Waits for the last frame, and returns the display's sRGB values from 0 to 1.
    Image readDisplay() { return requireFrame().readDisplay(); }
    /// Waits for the last frame, and returns its linear radiance. Call it before editing the lights.
    Image readLinear() { return requireFrame().readLinear(); }

    /// Returns the current renderer, for its statistics and previews. A frame or a change of options can replace it.
    BasicRenderer& getRenderer();
    /// Returns the current light assignment, or null for the path tracer. A custom pass can bind its `prepareBatch(0)`.
    LightAssignment* getAssignment() const { return assignment_.get(); }

private:
    /// Prepares the scene for the renderer, and recreates whatever depends on something that was replaced.
    void prepare();
    /// Returns the renderer, or throws Error if it has rendered no frame.
    BasicRenderer& requireFrame();
    bool isAssignmentStale() const;
    void createAssignment();
    std::unique_ptr<BasicRenderer> createRenderer();
    void discardRenderer();
    const rhi::Texture& runCustomPasses(const Shot& shot, const rhi::Texture& color);

    RenderScene& scene_;
    RenderViewDesc desc_;
    RenderScene::Generations generations_;
    Bounds assignedBounds_;
    size_t assignedCapacity_ = 0;
    std::unique_ptr<LightAssignment> assignment_;
    std::unique_ptr<BasicRenderer> renderer_;
    std::unique_ptr<TargetPass>
        targetPass_; ///< On the heap, so that its targets keep their addresses when the view moves.
    bool hasFrame_ = false;
    std::optional<FrameTargets> targets_;
};

} // namespace myriad
