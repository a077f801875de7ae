#include <myriad/gpu_scene/meshlet_store.h>

#include <myriad/gpu_scene/gpu_scene.h>
#include <myriad/gpu_scene/packing.h>
#include <myriad/scene/meshlets/local_indices.h>
#include <myriad/scene/meshlets/meshlets.h>

#include <tbb/parallel_for.h>

#include <cstring>

namespace myriad {
namespace {

/// Returns the corners of one meshlet. A triangle is rotated to start at a vertex that no other starts at, where it
/// can be, since every repeated vertex is shaded again.
std::vector<uvec2> packCorners(const Meshlet& meshlet, uint32_t cornerCount, uint32_t firstVertex) {
    LocalIndices local(meshlet.indices);
    std::vector<uvec2> corners(local.indices.size() / cornerCount);
    std::vector<uint32_t> firstCorners(local.vertices.size(), kNoIndex);
    const auto lacksCorner = [&](uint32_t vertex) { return firstCorners[vertex] == kNoIndex; };
    const auto getPrimitive = [&](size_t i) { return std::span(local.indices).subspan(i * cornerCount, cornerCount); };
    const size_t primitiveCount = corners.size();
    for (uint32_t i = 0; i < primitiveCount; ++i) {
        const std::span<uint32_t> primitive = getPrimitive(i);
        if (cornerCount == 3)
            std::ranges::rotate(primitive, std::ranges::find_if(primitive, lacksCorner));
        corners[i] = {firstVertex + local.vertices[primitive[0]], cornerCount << 3 * gpu::kCornerOffsetBits};
        firstCorners[primitive[0]] = std::min(firstCorners[primitive[0]], i);
    }
    for (uint32_t vertex = 0; vertex < firstCorners.size(); ++vertex) {
        if (lacksCorner(vertex)) {
            firstCorners[vertex] = static_cast<uint32_t>(corners.size());
            corners.emplace_back(firstVertex + local.vertices[vertex], 0);
        }
    }
    for (uint32_t i = 0; i < primitiveCount; ++i)
        for (uint32_t k = 0; k < 3; ++k)
            corners[i].y |= (firstCorners[getPrimitive(i)[std::min(k, cornerCount - 1)]] + gpu::kCornerOffsetBias - i)
                            << k * gpu::kCornerOffsetBits;
    return corners;
}

/// Fills `raster`, and returns the meshlets' entries. Their corner indices are relative to the mesh's first.
std::vector<uvec4> packMeshlets(const GpuMesh& mesh, bool needsLod, RasterMesh& raster) {
    const std::vector<Meshlet> meshlets = buildMeshlets(*mesh.source, needsLod);
    std::vector<std::vector<uvec2>> corners(meshlets.size());
    tbb::parallel_for(size_t{0}, meshlets.size(), [&](size_t i) {
        corners[i] = packCorners(meshlets[i], getCornerCount(mesh.source->topology), mesh.geometry.firstVertex);
    });
    std::vector<uvec4> entries;
    for (size_t i = 0; const auto& [indices, bounds, cone, own, parent, level] : meshlets) {
        const auto firstCorner = static_cast<uint32_t>(raster.corners.size());
        const auto primitiveCount = static_cast<uint32_t>(indices.size() / getCornerCount(mesh.source->topology));
        raster.meshlets.push_back({firstCorner, primitiveCount, own.error, parent.error, level});
        std::ranges::copy(corners[i++], std::back_inserter(raster.corners));
        entries.insert(entries.end(), {packRow(bounds.centre(), firstCorner), packRow(bounds.size() / 2.0, own.error),
                                       packRow(cone, cone.w), packRow(own.centre, own.radius),
                                       packRow(parent.centre, parent.radius), packRow(vec3(parent.error), 0U)});
    }
    return entries;
}

/// Returns the error limits at which the whole mesh gets a level, from 0 up.
std::vector<float> chooseLevelErrors(const RasterMesh& raster) {
    std::vector<float> errors(raster.meshlets.back().level + 1);
    for (const RasterMesh::MeshletInfo& meshlet : raster.meshlets)
        errors[meshlet.level] = std::max(errors[meshlet.level], meshlet.error);
    std::vector<float> chosen{0};
    const size_t stepCount = std::min<size_t>(errors.size(), gpu::kMaxMeshLevels) - 1;
    for (size_t step = 1; step <= stepCount; ++step)
        if (const float error = errors[step * (errors.size() - 1) / stepCount]; error > chosen.back())
            chosen.push_back(error);
    return chosen;
}

} // namespace

MeshletStore::MeshletStore(rhi::Device& device, DataPool& data)
    : data_(data), indices_(device), isLastVertexProvoking_(device.info().api != rhi::Api::Vulkan) {}

void MeshletStore::remove(uint32_t index) {
    if (index < meshes_.size())
        meshes_[index] = {};
}

void MeshletStore::prepareMeshlets(std::span<const GpuMesh> meshes, bool needsLod) {
    if (needsLod && !std::exchange(hasLod_, true))
        meshes_.clear();
    meshes_.resize(meshes.size());
    std::vector<uint32_t> missing;
    for (uint32_t index = 0; index < meshes.size(); ++index)
        if (!meshes[index].instances.empty() && !meshes_[index].storage)
            missing.push_back(index);
    if (missing.empty())
        return;

    std::vector<std::vector<uvec4>> records(missing.size());
    tbb::parallel_for(size_t{0}, missing.size(), [&](size_t i) {
        meshes_[missing[i]] = {};
        records[i] = packMeshlets(meshes[missing[i]], hasLod_, meshes_[missing[i]]);
    });
    std::vector<size_t> offsets{0};
    for (size_t i = 0; i < missing.size(); ++i)
        offsets.push_back(offsets.back() + records[i].size() + divideRoundingUp(meshes_[missing[i]].corners.size(), 2));
    const auto storage = std::make_shared<DataPool::Allocation>(data_.allocate(offsets.back()));
    std::vector<uvec4> entries(offsets.back());
    for (size_t i = 0; i < missing.size(); ++i) {
        RasterMesh& raster = meshes_[missing[i]];
        raster.meshletsAddress = static_cast<uint32_t>((*storage)->first + offsets[i]);
        raster.firstCorner = static_cast<uint32_t>(2 * (raster.meshletsAddress + records[i].size()));
        for (size_t first = 0; first < records[i].size(); first += gpu::kMeshletEntries)
            records[i][first].w += raster.firstCorner;
        std::ranges::copy(records[i], entries.data() + offsets[i]);
        std::ranges::copy(std::as_bytes(std::span(raster.corners)),
                          std::as_writable_bytes(std::span(entries).subspan(offsets[i] + records[i].size())).begin());
        hasSimplifiedMeshes_ |= !raster.meshlets.empty() && raster.meshlets.back().level > 0;
    }
    data_.write((*storage)->first, entries);
    for (const uint32_t index : missing)
        meshes_[index].storage = storage;
}

const RasterMesh& MeshletStore::prepareLevels(uint32_t index, const GpuMesh& mesh) {
    RasterMesh& raster = meshes_[index];
    if (raster.levelIndices.buffer)
        return raster;
    const uint32_t cornerCount = getCornerCount(mesh.source->topology);
    std::vector<uint32_t> indices;
    const auto addPrimitive = [&](uint32_t corner) {
        for (uint32_t i = 0; i < cornerCount; ++i) {
            const uint32_t k = (i + (isLastVertexProvoking_ ? 1 : 0)) % cornerCount;
            const uint32_t offset =
                raster.corners[corner].y >> k * gpu::kCornerOffsetBits & (2 * gpu::kCornerOffsetBias - 1);
            indices.push_back(raster.firstCorner + corner + (k == 0 ? 0 : offset - gpu::kCornerOffsetBias));
        }
    };
    raster.levels.clear();
    for (const float error : chooseLevelErrors(raster)) {
        const auto firstIndex = static_cast<uint32_t>(indices.size());
        for (const RasterMesh::MeshletInfo& meshlet : raster.meshlets)
            for (uint32_t i = 0; meshlet.error <= error && error < meshlet.parentError && i < meshlet.primitiveCount;
                 ++i)
                addPrimitive(meshlet.firstCorner + i);
        raster.levels.push_back({firstIndex, static_cast<uint32_t>(indices.size()) - firstIndex, error});
    }
    raster.levelIndices = indices_.upload(indices);
    return raster;
}

const RasterMesh& MeshletStore::prepareSourceIndices(uint32_t index, const GpuMesh& mesh) {
    RasterMesh& raster = meshes_[index];
    if (!raster.sourceIndices.buffer) {
        std::vector<uint32_t> indices = mesh.source->indices;
        for (uint32_t& vertex : indices)
            vertex += mesh.geometry.firstVertex;
        raster.sourceIndices = indices_.upload(indices);
    }
    return raster;
}

} // namespace myriad
