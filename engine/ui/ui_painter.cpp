#include <myriad/ui/ui_painter.h>

#include "spirv.h"

#include <bit>

namespace myriad {
namespace {

/// ImGui 1.92 asserts on a null ID for the font. The atlas's address stays valid when a UiPainter is replaced.
ImTextureID getFontTextureId() {
    return reinterpret_cast<ImTextureID>(ImGui::GetIO().Fonts);
}

} // namespace

ImTextureID getTextureId(const rhi::Texture& texture) {
    return reinterpret_cast<ImTextureID>(const_cast<rhi::Texture*>(&texture));
}

UiPainter::UiPainter(rhi::Device& device)
    : device_(device),
      pipeline_(device.createPipeline({.vertex = &spirv::ui_vert,
                                       .fragment = &spirv::ui_frag,
                                       .attributes = {{rhi::AttributeType::Float2, 0, offsetof(ImDrawVert, pos)},
                                                      {rhi::AttributeType::Float2, 0, offsetof(ImDrawVert, uv)},
                                                      {rhi::AttributeType::Unorm8x4, 0, offsetof(ImDrawVert, col)}},
                                       .strides = {sizeof(ImDrawVert)},
                                       .blend = rhi::Blend::Over})),
      sampler_(device.createSampler({})) {}

const rhi::Texture& UiPainter::paint() {
    struct Push {
        ImVec4 clipRectangle;
        ImVec2 targetSize;
    };
    if (fontSize_ != ImGui::GetFontSize())
        uploadFont();
    ImGui::GetIO().Fonts->SetTexID(getFontTextureId());
    ImGui::Render();
    const ImDrawData& data = *ImGui::GetDrawData();
    // CmdLists is a pointer or an ImVector, depending on ImGui's version.
    const std::span lists(data.CmdListsCount > 0 ? &data.CmdLists[0] : nullptr, data.CmdListsCount);
    uploadGeometry(lists);
    if (const uvec2 size(data.DisplaySize.x, data.DisplaySize.y); !target_ || target_.desc().size != size)
        target_ = device_.createTexture({.name = "window", .size = size, .source = rhi::Source::Render});

    rhi::Commands& commands = device_.commands();
    commands.beginPass({.colors = {&target_}, .clearColor = vec4(0.1, 0.1, 0.1, 1)});
    uint32_t firstIndex = 0;
    size_t firstVertex = 0;
    for (const ImDrawList* list : lists) {
        for (const ImDrawCmd& draw : list->CmdBuffer) {
            ImTextureID id = draw.GetTexID();
            const rhi::Texture& image =
                id && id != getFontTextureId() ? *reinterpret_cast<const rhi::Texture*>(id) : font_;
            commands.draw(pipeline_, {{"image", image, sampler_}},
                          rhi::Geometry{.streams = {&vertexBuffer_},
                                        .indices = &indexBuffer_,
                                        .first = firstIndex + draw.IdxOffset,
                                        .count = draw.ElemCount,
                                        .offsets = {(firstVertex + draw.VtxOffset) * sizeof(ImDrawVert)}},
                          Push{draw.ClipRect, data.DisplaySize});
        }
        firstIndex += list->IdxBuffer.Size;
        firstVertex += list->VtxBuffer.Size;
    }
    commands.endPass();
    return target_;
}

void UiPainter::uploadFont() {
    ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
    unsigned char* texels = nullptr;
    ivec2 size(0);
    fonts.GetTexDataAsRGBA32(&texels, &size.x, &size.y);
    font_ = device_.createTexture({.name = "font", .size = size});
    device_.commands().write(font_, std::span(texels, font_.bytes()));
    fontSize_ = ImGui::GetFontSize();
}

void UiPainter::uploadGeometry(std::span<ImDrawList* const> lists) {
    vertices_.clear();
    indices_.clear();
    for (const ImDrawList* list : lists) {
        vertices_.insert(vertices_.end(), list->VtxBuffer.begin(), list->VtxBuffer.end());
        indices_.insert(indices_.end(), list->IdxBuffer.begin(), list->IdxBuffer.end());
    }
    upload(vertexBuffer_, "interface vertices", vertices_);
    upload(indexBuffer_, "interface indices", indices_);
}

void UiPainter::upload(rhi::Buffer& buffer, const char* name, rhi::Bytes contents) {
    // Always longer than its contents, so that an empty frame has a buffer and an empty list an offset within it.
    if (buffer.bytes() <= contents.size())
        buffer = device_.createBuffer({name, std::bit_ceil(contents.size() + 4)});
    device_.commands().write(buffer, contents);
}

} // namespace myriad
