#include <myriad/scene/vertex_arrays.h>

#include <myriad/core/error.h>

#include <meshoptimizer.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace myriad {

void gatherVertices(Mesh& mesh, std::span<const uint32_t> sources) {
    forEachVertexArray(mesh, [&]<class Array>(Array& array) {
        Array gathered;
        gathered.reserve(sources.size());
        for (const uint32_t source : sources)
            gathered.push_back(array[source]);
        array = std::move(gathered);
    });
}

void separateCorners(Mesh& mesh) {
    gatherVertices(mesh, mesh.indices);
    std::iota(mesh.indices.begin(), mesh.indices.end(), 0);
}

std::vector<uint32_t> compactIndices(std::vector<uint32_t>& indices, size_t vertexCount) {
    if (indices.empty())
        return {};
    const auto [lowest, highest] = std::ranges::minmax(indices);
    if (highest >= vertexCount)
        throw Error("the index {} is out of range for {} vertices", highest, vertexCount);

    std::vector<bool> used(highest - lowest + 1);
    for (const uint32_t index : indices)
        used[index - lowest] = true;
    std::vector<uint32_t> newIndices(used.size());
    std::vector<uint32_t> oldIndices;
    for (uint32_t i = 0; i < used.size(); ++i) {
        newIndices[i] = static_cast<uint32_t>(oldIndices.size());
        if (used[i])
            oldIndices.push_back(lowest + i);
    }
    for (uint32_t& index : indices)
        index = newIndices[index - lowest];
    return oldIndices;
}

Groups::Groups(std::span<const std::span<const std::byte>> arrays, size_t keyCount) {
    if (keyCount == 0)
        return;
    std::vector<meshopt_Stream> streams;
    for (const std::span<const std::byte> array : arrays)
        streams.push_back({.data = array.data(), .size = array.size() / keyCount, .stride = array.size() / keyCount});
    // meshoptimizer requires whole triangles, so the last one is padded with the first key.
    std::vector<uint32_t> keys(divideRoundingUp(keyCount, 3) * 3);
    std::iota(keys.begin(), keys.begin() + static_cast<std::ptrdiff_t>(keyCount), 0);
    groupIndices.resize(keyCount);
    firstKeys.reserve(meshopt_generateVertexRemapMulti(groupIndices.data(), keys.data(), keys.size(), keyCount,
                                                       streams.data(), streams.size()));
    for (uint32_t key = 0; key < keyCount; ++key)
        if (groupIndices[key] == firstKeys.size())
            firstKeys.push_back(key);
}

} // namespace myriad
