#pragma once

#include <myriad/render/gbuffer.h>
#include <myriad/render/geometry/draw_list.h>

namespace myriad {

/// Turns a visibility buffer into a G-buffer, in compute shaders: one dispatch for each material with maps, over the
/// tiles that contain it. So each pixel samples its maps once, however many triangles were drawn there.
class MaterialResolve {
public:
    /// `scene` and `list` must outlive it.
    MaterialResolve(rhi::Device& device, const GpuScene& scene, const DrawList& list, uvec2 size);

    /// Returns the target for the draws' instances and primitives.
    const rhi::Texture& getVisibilityBuffer() const { return visibility_; }
    /// Starts compiling the shader that `run` will use.
    rhi::Pipeline createPipeline(const GBuffer& gBuffer) const;
    /// Records the pass. `frame` has the frame's and the scene's bindings.
    void run(const GBuffer& gBuffer, const rhi::Bindings& frame);

private:
    void assignBins();

    rhi::Device& device_;
    const GpuScene& scene_;
    const DrawList& list_;
    size_t tileCount_;
    uint32_t listCount_ = 1;
    uint64_t layoutVersion_ = 0;
    std::vector<uint32_t> binMaterials_; ///< The material of each bin. The first is any.
    rhi::Texture visibility_;
    rhi::Pipeline classify_;
    rhi::Buffer materialBins_, tileCounts_, tileLists_;
};

} // namespace myriad
