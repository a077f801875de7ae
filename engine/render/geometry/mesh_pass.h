#pragma once

#include <myriad/render/basic_renderer.h>
#include <myriad/render/geometry/draw_list.h>

namespace myriad {

/// What the first pass over the geometry writes beside depth.
enum class FirstPass { DepthOnly, Visibility, GBuffer };

/// The pipelines that draw a DrawList, for the scene's current features. Each draw function records into the open
/// render pass. Its `bindings` are those of the frame and the list, and of the lights if it shades.
class MeshPass {
public:
    struct Targets {
        FirstPass kind;
        rhi::Pass first;
        rhi::Pass color; ///< Of forward+.
    };

    /// `occluders` has kNoShadows without shadows. `scene` and `list` must outlive the pass.
    MeshPass(rhi::Device& device, const GpuScene& scene, const DrawList& list, const LightAssignment& assignment,
             const RendererDesc& desc, const Targets& targets, const Occluders& occluders);

    /// Draws the list's selection for the first pass, with alpha testing.
    void drawFirstPass(const rhi::Bindings& bindings);
    /// Does the same for the opaque parts of blended surfaces.
    void drawBlendedDepth(const rhi::Bindings& bindings);
    /// Returns whether there are visible surfaces that the light assignment cannot find in the depth buffer.
    bool hasMarks() const { return markOpaque_ || (markTransparent_ && hasTransparentDraws()); }
    void drawMarks(const rhi::Bindings& bindings);
    /// Returns whether any of those surfaces give the assignment surface samples.
    bool hasSamples() const { return sampleOpaque_ || (sampleTransparent_ && hasTransparentDraws()); }
    void drawSamples(const rhi::Bindings& bindings);
    /// Shades the opaque surfaces, for forward+.
    void drawOpaque(const rhi::Bindings& bindings);
    bool hasTransparentDraws() const { return !list_.getTransparentDraws().empty(); }
    void drawTransparent(const rhi::Bindings& bindings);

private:
    using Draws = std::span<const DrawList::Draw>;

    /// The pipelines of one pass, for each kind of draw.
    struct MaterialPipelines {
        rhi::Pipeline plain, alphaTested, mixed;

        const rhi::Pipeline& choose(const DrawList::Draw& draw) const;
    };

    /// Describes a pipeline of the list's vertex stream, with the scene's constants.
    rhi::PipelineDesc completeDesc(rhi::PipelineDesc desc) const;
    /// `desc` is for the draws without an alpha test.
    MaterialPipelines createMaterialPipelines(rhi::PipelineDesc desc) const;
    MaterialPipelines createFirstPass(const Targets& targets) const;
    /// Records draws that need no material, or all have the same one.
    void drawBatch(const rhi::Pipeline& pipeline, Draws draws, const rhi::Bindings& bindings, rhi::Bytes push = {});
    void drawByMaterial(const MaterialPipelines& pipelines, Draws draws, const rhi::Bindings& shared);

    rhi::Device& device_;
    const GpuScene& scene_;
    const DrawList& list_;
    FirstPass firstPassKind_;
    MaterialPipelines firstPass_, opaque_;
    rhi::Pipeline markOpaque_, markTransparent_, sampleOpaque_, sampleTransparent_, transmittance_, transparent_;
    std::vector<rhi::Geometry> batch_;
};

/// Returns whether `list` has a draw of kMixedMaterials, which needs pipelines of its own.
bool mixesMaterials(const DrawList& list);

} // namespace myriad
