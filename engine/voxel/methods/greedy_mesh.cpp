#include <myriad/voxel/methods/greedy_mesh.h>

#include "spirv.h"

#include <myriad/voxel/mesher.h>

#include <glm/ext/matrix_transform.hpp>

namespace myriad {

GreedyMesh::GreedyMesh(const VoxelGrid& grid) : VoxelStructure(grid) {
    for (const VoxelQuad& quad : buildGreedyQuads(grid, false))
        quads_.emplace_back(quad.first.x | quad.face << gpu::kVoxelCoordinateBits, quad.first.y, quad.first.z,
                            quad.size.x | quad.size.y << 8U);
    quadCount_ = static_cast<uint32_t>(quads_.size());
}

void GreedyMesh::upload(rhi::Device& device) {
    if (pipeline_)
        return;
    pipeline_ = device.createPipeline({.vertex = &spirv::quads_vert,
                                       .fragment = &spirv::quads_frag,
                                       .attributes = {{rhi::AttributeType::Unorm16x4}},
                                       .strides = {sizeof(quads_[0])},
                                       .instanceStream = 0,
                                       .depthTest = rhi::DepthTest::Nearer});
    quadBuffer_ = device.createBuffer("quads", std::exchange(quads_, {}));
    corners_ = device.createBuffer("quad corners", std::array{0U, 1U, 2U, 2U, 1U, 3U});
    view_ = device.createBuffer({.name = "quad view", .size = sizeof(gpu::QuadView)});
}

const rhi::Texture& GreedyMesh::draw(rhi::Device& device, const View& view, const gpu::VoxelCamera& camera) {
    constexpr double kOverlapPixels = 1.0 / 128; // Twice the subpixel precision of rasterizers.
    if (!hits_ || hits_.desc().size != view.size()) {
        rhi::TextureDesc desc{"quad hits", rhi::Format::Rgba32Float, view.size(), 0, 1, rhi::Source::Render};
        hits_ = device.createTexture(desc);
        desc.format = rhi::Format::Depth32Float;
        depth_ = device.createTexture(desc);
    }
    const double voxelSize = grid().voxelSize;
    rhi::Commands& commands = device.commands();
    commands.write(view_,
                   gpu::QuadView{glm::scale(dmat4(view.forShaders({}).clipFromOffset), dvec3(voxelSize)),
                                 (view.eye() - grid().origin) / voxelSize,
                                 static_cast<float>(kOverlapPixels / view.pixelsPerMetre() / voxelSize), camera});
    commands.beginPass({.colors = {&hits_}, .depth = &depth_, .clearColor = vec4(-1, 0, 0, 0), .clearDepth = true});
    if (quadCount_ > 0)
        commands.draw(pipeline_, {{"QuadPass", view_}},
                      {.streams = {&quadBuffer_},
                       .indices = &corners_,
                       .count = 6,
                       .instances = quadCount_,
                       .assembly = {.cull = rhi::Cull::Back}});
    commands.endPass();
    return hits_;
}

} // namespace myriad
