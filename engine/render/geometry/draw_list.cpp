#include <myriad/render/geometry/draw_list.h>

#include <myriad/rhi/growing_buffer.h>

#include <algorithm>

namespace myriad {
namespace {

bool isInFrustum(const Bounds& box, const dvec3& eye, const std::array<vec4, 4>& frustum) {
    const dvec3 centre = box.centre() - eye;
    const double tolerance = 1e-6 * glm::length(centre);
    return std::ranges::all_of(frustum, [&](const dvec4& plane) {
        return glm::dot(plane, dvec4(centre, 1)) + glm::dot(glm::abs(dvec3(plane)), box.size()) / 2 + tolerance >= 0;
    });
}

} // namespace

DrawList::DrawList(rhi::Device& device, const GpuScene& scene, const DrawListDesc& desc)
    : device_(device), scene_(scene), desc_(desc), culler_(device, scene, desc.culling, desc.identifiesPrimitives) {
    if (!(desc.culling.lodPixels >= 0) || std::isinf(desc.culling.lodPixels))
        throw Error("lodPixels is {}, but must be finite and at least 0", desc.culling.lodPixels);
    desc_.culling.maxMeshletIndices = std::min(desc.culling.maxMeshletIndices, CullingDesc().maxMeshletIndices);
}

void DrawList::followScene() {
    const MaterialTable& materials = scene_.getMaterials();
    materials_.resize(materials.getMaterials().size());
    materials.getChanges().forEachChange(materialVersion_, [&](uint32_t index) {
        const MaterialClass current(materials.getDrawMaterial(index), desc_.blends);
        if (std::exchange(materials_[index], current) != current)
            sceneVersions_.reset();
    });
    MeshletStore& meshlets = scene_.getMeshlets();
    if (sceneVersions_ != std::pair(scene_.getMembershipVersion(), meshlets.getVersion())) {
        sceneVersions_.reset();
        meshlets.prepareMeshlets(scene_.getMeshes().getSlots(), desc_.culling.lodPixels > 0);
        DrawLayout layout = buildDrawLayout(
            scene_, materials_,
            {desc_.culling.maxMeshletIndices, desc_.culling.minOcclusionPrimitives, desc_.sortsColorDraws});
        culler_.setLayout(layout);
        depthDraws_ = convertDraws(layout.depthDraws);
        opaqueDraws_ = convertDraws(layout.colorDraws);
        transparentMeshes_ = std::move(layout.transparentMeshes);
        primitiveCount_ = layout.primitiveCount;
        rangeCount_ = layout.ranges.size();
        ++layoutVersion_;
        sceneVersions_.emplace(scene_.getMembershipVersion(), meshlets.getVersion());
    }
    scene_.uploadInstances({});
}

void DrawList::setView(const View& view) {
    culler_.setView(view);
    transparentDraws_.clear();
    blendedDepthDraws_.clear();
    std::vector<vec2> drawInfos;
    for (const TransparentInstance& instance : sortTransparentInstances(view)) {
        addTransparentDraws(instance.index, drawInfos.size() * sizeof(vec2));
        drawInfos.emplace_back(instance.index, gpu::kDirectDraw);
    }
    std::ranges::reverse(blendedDepthDraws_);
    if (!drawInfos.empty())
        rhi::uploadToBuffer(device_, directDrawInfos_, "direct draws", drawInfos);
}

bool DrawList::testsOcclusion() const {
    return desc_.culling.isEnabled && isSorted();
}

rhi::PipelineDesc DrawList::addVertexStream(rhi::PipelineDesc desc) {
    desc.attributes = {{rhi::AttributeType::Float2}};
    desc.strides = {0};
    return desc;
}

rhi::Bindings DrawList::getBindings() const {
    return {{"sceneData", scene_.getDataTexture()}, {"drawSlots", culler_.getSlots()}};
}

gpu::MaterialInfo DrawList::getFactors(uint32_t material) const {
    const DrawMaterial& source = scene_.getMaterials().getDrawMaterial(material);
    gpu::MaterialInfo factors = source.factors;
    factors.alphaCutoff = getAlphaCutoff(source, desc_.blends);
    return factors;
}

size_t DrawList::readPrimitiveCount() const {
    const auto arguments = device_.read<rhi::DrawArguments>(culler_.getArguments(), rangeCount_);
    size_t count = 0;
    for (const Draw& draw : depthDraws_) {
        const rhi::Geometry& geometry = draw.geometry;
        const size_t cornerCount = 3 - static_cast<size_t>(geometry.assembly.topology);
        for (const rhi::DrawArguments& each :
             std::span(arguments).subspan(geometry.argumentsOffset / sizeof(rhi::DrawArguments), geometry.drawCount))
            count += each.indexCount / cornerCount * each.instanceCount;
    }
    return count;
}

std::vector<DrawList::Draw> DrawList::convertDraws(std::span<const DrawLayout::Draw> draws) const {
    std::vector<Draw> converted;
    for (const DrawLayout::Draw& draw : draws) {
        const uint32_t drawCount = device_.info().hasMultiDraw ? draw.rangeCount : 1;
        for (uint32_t range = draw.firstRange; range < draw.firstRange + draw.rangeCount; range += drawCount) {
            const size_t offset = range * sizeof(rhi::DrawArguments);
            converted.push_back({draw.material,
                                 draw.isAlphaTested,
                                 {.streams = {&culler_.getArguments()},
                                  .indices = draw.indices ? draw.indices : &culler_.getMeshletIndices(),
                                  .assembly = draw.assembly,
                                  .offsets = {offset + offsetof(rhi::DrawArguments, userData)},
                                  .arguments = &culler_.getArguments(),
                                  .argumentsOffset = offset,
                                  .drawCount = drawCount}});
        }
    }
    return converted;
}

std::vector<DrawList::TransparentInstance> DrawList::sortTransparentInstances(const View& view) const {
    const std::array<vec4, 4> frustum = view.frustum();
    const dvec3 backward = view.backward();
    std::vector<TransparentInstance> instances;
    for (const uint32_t mesh : transparentMeshes_) {
        for (const uint32_t index : scene_.getMeshes()[mesh].instances) {
            const Bounds& bounds = scene_.getInstanceBounds(index);
            const dvec3 offset = bounds.centre() - view.eye();
            if (isInFrustum(bounds, view.eye(), frustum) &&
                glm::dmat3(scene_.getInstances()[index].worldFromMesh) != glm::dmat3(0))
                instances.push_back({view.isPerspective() ? glm::length(offset) : -glm::dot(offset, backward), index});
        }
    }
    // The sort is stable, so that equal distances do not flicker.
    std::ranges::stable_sort(instances, std::greater(), &TransparentInstance::distance);
    return instances;
}

void DrawList::addTransparentDraws(uint32_t index, size_t streamOffset) {
    const GpuInstance& instance = scene_.getInstances()[index];
    const GpuMesh& mesh = scene_.getMeshes()[instance.mesh];
    const IndexPool::Range& range = scene_.getMeshlets().prepareSourceIndices(instance.mesh, mesh).sourceIndices;
    Draw draw{mesh.material,
              true,
              {.streams = {&directDrawInfos_},
               .indices = range.buffer,
               .first = static_cast<uint32_t>(range.indices->first),
               .count = static_cast<uint32_t>(range.indices->count),
               .assembly = getAssembly(*mesh.source, materials_[mesh.material], instance.isMirrored),
               .offsets = {streamOffset}},
              static_cast<float>(std::cbrt(std::abs(glm::determinant(glm::dmat3(instance.worldFromMesh)))))};
    if (const gpu::MaterialInfo factors = getFactors(mesh.material);
        factors.transmission == 0 && factors.baseColor.a >= factors.alphaCutoff)
        blendedDepthDraws_.push_back(draw);
    if (rhi::Assembly& assembly = draw.geometry.assembly;
        assembly.cull == rhi::Cull::None && assembly.topology == rhi::Topology::Triangles) {
        assembly.cull = rhi::Cull::Front;
        transparentDraws_.push_back(draw);
        assembly.cull = rhi::Cull::Back;
    }
    transparentDraws_.push_back(draw);
}

} // namespace myriad
