#pragma once

#include <myriad/lighting/clipmap.h>

namespace myriad {

/// The shaders of a light assignment, each in the variants that myriad_add_shaders builds. A ShadowVariant is an index
/// into them.
struct AssignmentShaders {
    /// The fragment shader. It includes render/forward.glsl and is built for MYRIAD_RASTER_SHADOWS.
    std::span<const rhi::Shader* const> forward;
    /// The compute shader. It includes render/shade_pass.glsl and is built for MYRIAD_ALL_SHADOWS.
    std::span<const rhi::Shader* const> compute;
    /// A fragment shader for Marks::drawSamples, after render/mark.vert. An assignment that has one samples surfaces
    /// and traces Marks::shadows itself, so only transparent surfaces are shaded with a variant that traces rays.
    const rhi::Shader* sample = nullptr;

    bool samplesSurfaces() const { return sample != nullptr; }
};

/// Determines which punctual lights a Renderer shades at each pixel.
class LightAssignment {
public:
    explicit LightAssignment(LightPool& lights) : lights_(lights) {}
    virtual ~LightAssignment() = default;

    LightPool& lights() const { return lights_; }

    virtual AssignmentShaders shaders() const = 0;
    /// Returns the fragment shader for Marks::draw, which follows render/mark.vert, or null if no marking pass is
    /// needed.
    virtual const rhi::Shader* markShader() const { return nullptr; }
    /// Records the work between the depth pass and shading.
    virtual void assign(const View& view, const Marks& marks) = 0;
    /// Records the work that a frame with Shot::keepsAssignment needs in place of `assign`.
    virtual void reuse(const View& /*view*/, const Marks& /*marks*/) {}
    /// Returns the number of light batches. If there are too many lights for one pass, the scene is shaded once per
    /// batch and the results are summed.
    virtual uint32_t batchCount() const { return 1; }
    virtual rhi::Bindings prepareBatch(uint32_t batch) = 0;

    /// Waits for the last frame and returns its statistics. `depth` is that frame's depth buffer.
    virtual ClusterStats measure(const rhi::Texture& depth) = 0;
    virtual size_t memoryBytes() const = 0;

private:
    LightPool& lights_;
};

class ClipmapAssignment final : public LightAssignment {
public:
    ClipmapAssignment(rhi::Device& device, LightPool& lights, const ClipmapDesc& desc)
        : LightAssignment(lights), clipmap_(device, lights, desc) {}

    AssignmentShaders shaders() const override;
    const rhi::Shader* markShader() const override;
    void assign(const View& view, const Marks& marks) override { clipmap_.build(view, marks); }
    void reuse(const View& view, const Marks& marks) override;
    rhi::Bindings prepareBatch(uint32_t) override { return clipmap_.bindings(); }
    ClusterStats measure(const rhi::Texture& depth) override { return clipmap_.measure(depth); }
    size_t memoryBytes() const override { return clipmap_.memoryBytes(); }

private:
    Clipmap clipmap_;
};

/// Tests every light at every pixel: the reference that other assignments must match.
class BruteAssignment final : public LightAssignment {
public:
    BruteAssignment(rhi::Device& device, LightPool& lights);

    AssignmentShaders shaders() const override;
    void assign(const View& view, const Marks& marks) override;
    uint32_t batchCount() const override;
    rhi::Bindings prepareBatch(uint32_t batch) override;
    ClusterStats measure(const rhi::Texture& depth) override;
    size_t memoryBytes() const override { return batch_.bytes(); }

private:
    rhi::Commands& commands_;
    rhi::Buffer batch_;
    uint32_t batchSize_ = 1;
};

} // namespace myriad
