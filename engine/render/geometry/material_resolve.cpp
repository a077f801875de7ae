#include <myriad/render/geometry/material_resolve.h>

#include "spirv.h"

#include <myriad/rhi/growing_buffer.h>

namespace myriad {
namespace {

struct ResolvePush {
    gpu::MaterialInfo factors;
    uint32_t bin, list, firstTile;
};

} // namespace

MaterialResolve::MaterialResolve(rhi::Device& device, const GpuScene& scene, const DrawList& list, uvec2 size)
    : device_(device), scene_(scene), list_(list), tileCount_(size_t{divideRoundingUp(size.x, gpu::kMaterialTileSide)} *
                                                              divideRoundingUp(size.y, gpu::kMaterialTileSide)),
      visibility_(device.createTexture(
          {.name = "visibility buffer", .format = rhi::Format::Rg32Uint, .size = size, .source = rhi::Source::Render})),
      classify_(device.createPipeline({.compute = &spirv::classify_tiles_comp})) {}

rhi::Pipeline MaterialResolve::createPipeline(const GBuffer& gBuffer) const {
    return device_.createPipeline(
        {.compute = &spirv::resolve_materials_comp,
         .constants = {{"kExtended", scene_.getFeatures().isExtended()}, {"kHasExtras", gBuffer.hasExtras}}});
}

void MaterialResolve::run(const GBuffer& gBuffer, const rhi::Bindings& frame) {
    if (scene_.getInstances().size() == 0)
        return;
    rhi::Commands& commands = device_.commands();
    const auto scope = commands.scope("materials");
    if (std::exchange(layoutVersion_, list_.getLayoutVersion()) != list_.getLayoutVersion())
        assignBins();
    rhi::uploadToBuffer(device_, tileCounts_, "tile counts", std::vector(listCount_, uvec4(0, 1, 1, 0)));
    const rhi::Bindings shared = frame + gBuffer.bindings() +
                                 rhi::Bindings{{"visibilityBuffer", visibility_},
                                               {"MaterialBins", materialBins_},
                                               {"TileCounts", tileCounts_},
                                               {"TileLists", tileLists_}};
    commands.dispatch(classify_, shared, uvec3(visibility_.desc().size, 1), listCount_);

    const rhi::Pipeline resolve = createPipeline(gBuffer);
    for (uint32_t bin = 0; bin < binMaterials_.size(); ++bin) {
        const DrawMaterial& material = scene_.getMaterials().getDrawMaterial(binMaterials_[bin]);
        rhi::Bindings bindings = shared;
        bindings.add(material.maps);
        const uint32_t list = bin % listCount_;
        if (bin > 0)
            commands.overlapNextDispatch();
        commands.dispatchIndirect(resolve, bindings, tileCounts_, list * sizeof(uvec4),
                                  ResolvePush{bin == 0 ? gpu::MaterialInfo{} : material.factors, bin, list,
                                              static_cast<uint32_t>(list * tileCount_)});
    }
}

void MaterialResolve::assignBins() {
    const MaterialTable& materials = scene_.getMaterials();
    std::vector<uint32_t> bins(materials.getMaterials().size());
    binMaterials_ = {0};
    for (const DrawList::Draw& draw : list_.getOpaqueDraws()) {
        if (draw.material != kMixedMaterials && bins[draw.material] == 0 &&
            materials.getDrawMaterial(draw.material).factors.maps != 0) {
            bins[draw.material] = static_cast<uint32_t>(binMaterials_.size());
            binMaterials_.push_back(draw.material);
        }
    }
    const size_t listBytes = tileCount_ * sizeof(uint32_t);
    listCount_ = static_cast<uint32_t>(
        std::min({binMaterials_.size(), size_t{gpu::kMaxTileLists}, rhi::profile::kStorageBufferBytes / listBytes}));
    rhi::uploadToBuffer(device_, materialBins_, "material bins", bins);
    rhi::reserveBuffer(device_, tileLists_, "tile lists", listCount_ * listBytes);
}

} // namespace myriad
