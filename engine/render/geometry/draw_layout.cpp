#include <myriad/render/geometry/draw_layout.h>

#include <myriad/scene/limits.h>

#include <algorithm>

namespace myriad {
namespace {

constexpr uint32_t kWordBits = 32;
static_assert(kMaxInstances == size_t{1} << gpu::kItemInstanceBits);

struct OpaqueMesh {
    uint32_t index;
    DrawLayout::Draw draw;
    size_t meshletCost; ///< The indices that it needs as meshlets, and some for the memory of its items.
    bool isDrawnWhole;

    auto getDepthKey() const {
        return std::tuple(isDrawnWhole, draw.isAlphaTested, draw.assembly.cull, draw.assembly.topology);
    }
    auto getColorKey() const { return std::tuple(getDepthKey(), draw.material); }
};

class LayoutBuilder {
public:
    LayoutBuilder(const GpuScene& scene, std::span<const MaterialClass> materials)
        : scene_(scene), materials_(materials) {}

    DrawLayout build(const DrawLayoutDesc& desc) {
        collectMeshes();
        mixMaterials();
        limitMeshletIndices(desc.maxMeshletIndices);
        std::ranges::sort(meshes_, {},
                          [](const OpaqueMesh& mesh) { return std::tuple(mesh.getColorKey(), mesh.index); });
        for (size_t i = 0; i < meshes_.size() && !meshes_[i].isDrawnWhole; ++i) {
            addMeshletItems(meshes_[i]);
            const OpaqueMesh* next = i + 1 < meshes_.size() ? &meshes_[i + 1] : nullptr;
            if (next && next->getColorKey() == meshes_[i].getColorKey())
                continue;
            endMeshletDraw(meshes_[i].draw, firstColorWord_, layout_.colorDraws);
            if (!next || next->getDepthKey() != meshes_[i].getDepthKey() || meshes_[i].draw.isAlphaTested)
                endMeshletDraw(meshes_[i].draw, firstDepthWord_, layout_.depthDraws);
        }
        if (layout_.primitiveCount >= desc.minSortedPrimitives)
            addSlices(desc.sortsColorDraws);
        for (const OpaqueMesh& mesh : meshes_)
            for (const bool isMirrored : {false, true})
                if (mesh.isDrawnWhole)
                    addBatch(mesh, isMirrored);
        for (auto* draws : {&layout_.depthDraws, &layout_.colorDraws})
            std::ranges::stable_sort(*draws, {}, &DrawLayout::Draw::isAlphaTested);
        return std::move(layout_);
    }

private:
    void collectMeshes() {
        constexpr size_t kMinInstanceCount = 16;
        constexpr size_t kMaxMeshIndices = size_t{3} * 4096;
        constexpr size_t kMinTotalIndices = size_t{3} * 16384;
        constexpr size_t kIndicesPerItem = 8;
        const std::span<const GpuMesh> meshes = scene_.getMeshes().getSlots();
        for (uint32_t index = 0; index < meshes.size(); ++index) {
            const GpuMesh& mesh = meshes[index];
            if (mesh.instances.empty() || scene_.getMeshlets().getMesh(index).meshlets.empty())
                continue;
            const MaterialClass& material = materials_[mesh.material];
            if (material.isTransparent) {
                layout_.transparentMeshes.push_back(index);
                continue;
            }
            const size_t indexCount = mesh.source->indices.size();
            const size_t instanceCount = mesh.instances.size();
            meshes_.push_back(
                {index,
                 {mesh.material, material.isAlphaTested, getAssembly(*mesh.source, material, false)},
                 instanceCount * (indexCount + kIndicesPerItem * scene_.getMeshlets().getMesh(index).meshlets.size()),
                 instanceCount >= kMinInstanceCount && indexCount <= kMaxMeshIndices &&
                     instanceCount * indexCount >= kMinTotalIndices});
            layout_.primitiveCount += instanceCount * indexCount / getCornerCount(mesh.source->topology);
        }
    }

    /// A draw for each material saves its fragments from loading the factors, until there are too many draws.
    void mixMaterials() {
        constexpr size_t kMaxSeparateMaterials = 32;
        const auto canMix = [&](const OpaqueMesh& mesh) {
            return !materials_[mesh.draw.material].hasMaps && !mesh.draw.isAlphaTested && !mesh.isDrawnWhole;
        };
        std::vector<bool> isUsed(materials_.size());
        for (const OpaqueMesh& mesh : meshes_)
            if (canMix(mesh))
                isUsed[mesh.draw.material] = true;
        if (static_cast<size_t>(std::ranges::count(isUsed, true)) > kMaxSeparateMaterials)
            for (OpaqueMesh& mesh : meshes_)
                mesh.draw.material = canMix(mesh) ? kMixedMaterials : mesh.draw.material;
    }

    /// Makes the most expensive meshes whole ones, until the others fit.
    void limitMeshletIndices(size_t maxCount) {
        std::ranges::stable_sort(meshes_, {}, &OpaqueMesh::meshletCost);
        for (size_t total = 0; OpaqueMesh & mesh : meshes_) {
            total += mesh.isDrawnWhole ? 0 : mesh.meshletCost;
            mesh.isDrawnWhole |= total > maxCount;
        }
    }

    void addMeshletItems(const OpaqueMesh& opaque) {
        const GpuMesh& mesh = scene_.getMeshes()[opaque.index];
        const RasterMesh& raster = scene_.getMeshlets().getMesh(opaque.index);
        const uint32_t cornerCount = getCornerCount(mesh.source->topology);
        const uint32_t flags = opaque.draw.assembly.cull == rhi::Cull::Back ? gpu::kItemCullsBackFaces : 0;
        for (const uint32_t instance : mesh.instances)
            for (uint32_t i = 0; i < raster.meshlets.size(); ++i)
                layout_.items.emplace_back(
                    instance | raster.meshlets[i].primitiveCount * cornerCount << gpu::kItemInstanceBits | flags,
                    raster.meshletsAddress + i * gpu::kMeshletEntries);
        // No level of detail has more primitives than the mesh.
        layout_.maxMeshletIndexCount += mesh.instances.size() * mesh.source->indices.size();
    }

    /// Adds a draw of the items from `firstWord` on to `draws`, and advances `firstWord` past them.
    void endMeshletDraw(DrawLayout::Draw draw, uint32_t& firstWord, std::vector<DrawLayout::Draw>& draws) {
        layout_.wordCount = static_cast<uint32_t>(divideRoundingUp(layout_.items.size(), kWordBits));
        layout_.meshletItemCount = layout_.wordCount * kWordBits;
        layout_.items.resize(layout_.meshletItemCount, uvec2(gpu::kNoItem));
        if (!draw.isAlphaTested)
            layout_.sortedItemCount = layout_.meshletItemCount;
        draw.firstRange = static_cast<uint32_t>(layout_.ranges.size());
        layout_.ranges.push_back({std::exchange(firstWord, layout_.wordCount), layout_.wordCount});
        draws.push_back(draw);
    }

    /// Repeats the draws of meshlets that have no alpha test, for as many slices as keep their number low.
    void addSlices(bool sortsColorDraws) {
        constexpr size_t kMaxSortedDraws = 256;
        const size_t drawCount = (sortsColorDraws ? layout_.colorDraws : layout_.depthDraws).size();
        layout_.sliceCount =
            sortsColorDraws
                ? static_cast<uint32_t>(std::clamp<size_t>(kMaxSortedDraws / (drawCount + 1), 1, gpu::kMaxSlices))
                : gpu::kMaxSlices;
        const auto repeatDraws = [&](std::vector<DrawLayout::Draw>& draws) {
            const std::vector<DrawLayout::Draw> firstSlice = draws;
            for (uint32_t slice = 1; slice < layout_.sliceCount; ++slice) {
                for (DrawLayout::Draw draw : firstSlice) {
                    if (draw.isAlphaTested)
                        continue;
                    const gpu::DrawRange range =
                        layout_.ranges[std::exchange(draw.firstRange, static_cast<uint32_t>(layout_.ranges.size()))];
                    layout_.ranges.push_back(
                        {range.firstWord + slice * layout_.wordCount, range.endWord + slice * layout_.wordCount});
                    draws.push_back(draw);
                }
            }
        };
        repeatDraws(layout_.depthDraws);
        if (sortsColorDraws)
            repeatDraws(layout_.colorDraws);
        layout_.wordCount *= layout_.sliceCount;
    }

    void addBatch(const OpaqueMesh& opaque, bool isMirrored) {
        const GpuMesh& mesh = scene_.getMeshes()[opaque.index];
        gpu::MeshBatch batch{.firstItem = static_cast<uint32_t>(layout_.items.size()), .firstWord = layout_.wordCount};
        for (const uint32_t instance : mesh.instances)
            if (scene_.getInstances()[instance].isMirrored == isMirrored)
                layout_.items.emplace_back(instance, layout_.batches.size());
        batch.wordsPerLevel =
            divideRoundingUp(static_cast<uint32_t>(layout_.items.size()) - batch.firstItem, kWordBits);
        if (batch.wordsPerLevel == 0)
            return;
        const RasterMesh& raster = scene_.getMeshlets().prepareLevels(opaque.index, mesh);
        DrawLayout::Draw draw = opaque.draw;
        draw.assembly.clockwise = isMirrored;
        draw.indices = raster.levelIndices.buffer;
        draw.firstRange = static_cast<uint32_t>(layout_.ranges.size());
        draw.rangeCount = static_cast<uint32_t>(raster.levels.size());
        for (const RasterMesh::Level& level : raster.levels) {
            batch.errors[batch.levelCount++] = level.error;
            layout_.ranges.push_back({layout_.wordCount, layout_.wordCount + batch.wordsPerLevel,
                                      static_cast<uint32_t>(raster.levelIndices.indices->first) + level.firstIndex,
                                      level.indexCount});
            layout_.wordCount += batch.wordsPerLevel;
        }
        layout_.batches.push_back(batch);
        layout_.depthDraws.push_back(draw);
        layout_.colorDraws.push_back(draw);
    }

    const GpuScene& scene_;
    std::span<const MaterialClass> materials_;
    std::vector<OpaqueMesh> meshes_;
    DrawLayout layout_;
    uint32_t firstDepthWord_ = 0, firstColorWord_ = 0;
};

} // namespace

MaterialClass::MaterialClass(const DrawMaterial& material, bool blends)
    : isTransparent(blends && material.isTransparent), isAlphaTested(getAlphaCutoff(material, blends) > 0),
      isDoubleSided(material.isDoubleSided), hasMaps(material.factors.maps != 0) {}

float getAlphaCutoff(const DrawMaterial& material, bool blends) {
    if (!material.factors.blended)
        return material.factors.alphaCutoff;
    // With blending, only the opaque parts write depth. Without it, all but the fully transparent parts do.
    return blends ? 0.999F : 0.001F;
}

rhi::Assembly getAssembly(const Mesh& mesh, const MaterialClass& material, bool isMirrored) {
    if (mesh.topology != Mesh::Topology::Triangles)
        return {mesh.topology == Mesh::Topology::Lines ? rhi::Topology::Lines : rhi::Topology::Points};
    return {rhi::Topology::Triangles, material.isDoubleSided ? rhi::Cull::None : rhi::Cull::Back, isMirrored};
}

DrawLayout buildDrawLayout(const GpuScene& scene, std::span<const MaterialClass> materials,
                           const DrawLayoutDesc& desc) {
    return LayoutBuilder(scene, materials).build(desc);
}

} // namespace myriad
