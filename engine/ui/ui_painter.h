#pragma once

#include <myriad/rhi/device.h>

#include <imgui.h>

namespace myriad {

/// Returns the ID that draws `texture`. ImTextureID is a pointer or an integer, depending on ImGui's version.
ImTextureID getTextureId(const rhi::Texture& texture);

/// Renders Dear ImGui through the RHI. An ImTextureID is a pointer to an rhi::Texture, and null selects the font atlas.
class UiPainter {
public:
    explicit UiPainter(rhi::Device& device);

    /// Ends ImGui's frame and records its draws. Returns an Rgba8 render target of the window's size.
    const rhi::Texture& paint();

private:
    void uploadFont();
    void uploadGeometry(std::span<ImDrawList* const> lists);
    void upload(rhi::Buffer& buffer, const char* name, rhi::Bytes contents);

    rhi::Device& device_;
    rhi::Pipeline pipeline_;
    rhi::Sampler sampler_;
    rhi::Texture font_, target_;
    float fontSize_ = 0;
    rhi::Buffer vertexBuffer_, indexBuffer_;
    std::vector<ImDrawVert> vertices_;
    std::vector<uint32_t> indices_;
};

} // namespace myriad
