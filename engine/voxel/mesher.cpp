// Binary greedy meshing (cgerikj). A slice of a sector is 64 rows of 64 bits, so finding its exposed faces takes one
// AND NOT per row, and a rectangle grows by counting set bits and comparing rows.
#include <myriad/voxel/mesher.h>

#include <myriad/core/error.h>

#include <tbb/parallel_for.h>

namespace myriad {
namespace {

constexpr int kSliceSide = VoxelGrid::kSectorSide;

using Slice = std::array<uint64_t, kSliceSide>;

class SectorMesher {
public:
    SectorMesher(const VoxelGrid& grid, ivec3 corner, bool byIndex) : grid_(grid), corner_(corner), byIndex_(byIndex) {}

    std::vector<VoxelQuad> run() {
        for (int axis = 0; axis < 3; ++axis) {
            const auto slices = buildSlices(axis);
            for (int depth = 0; depth < kSliceSide; ++depth) {
                for (const int side : {0, 1}) {
                    Slice faces;
                    for (size_t row = 0; row < faces.size(); ++row)
                        faces[row] = slices[depth + 1][row] & ~slices[depth + 2 * side][row];
                    mergeFaces(faces, depth, 2 * axis + side);
                }
            }
        }
        return std::move(quads_);
    }

private:
    /// Returns the sector's occupancy slices along `axis`, padded with one slice on each side.
    std::vector<Slice> buildSlices(int axis) const {
        std::vector<Slice> slices(kSliceSide + 2);
        VoxelBox blocks{.end = ivec3(kSliceSide / 4)};
        --blocks.min[axis];
        ++blocks.end[axis];
        blocks.forEach([&](ivec3 block) {
            forEachBit(grid_.maskOf(corner_ / 4 + block), [&](uint32_t bit) {
                const ivec3 voxel = block * 4 + getCellFromBit(bit);
                if (voxel[axis] >= -1 && voxel[axis] <= kSliceSide)
                    slices[voxel[axis] + 1][voxel[(axis + 2) % 3]] |= uint64_t{1} << voxel[(axis + 1) % 3];
            });
        });
        return slices;
    }

    ivec3 getVoxelCoordinates(int face, int depth, int column, int row) const {
        ivec3 voxel = corner_;
        voxel[face / 2] += depth;
        voxel[(face / 2 + 1) % 3] += column;
        voxel[(face / 2 + 2) % 3] += row;
        return voxel;
    }

    void mergeFaces(Slice& faces, int depth, int face) {
        for (int top = 0; top < kSliceSide; ++top) {
            while (faces[top] != 0) {
                const int left = std::countr_zero(faces[top]);
                const ivec3 first = getVoxelCoordinates(face, depth, left, top);
                // The number of faces in `row` from `left`, up to `maxLength`, that can merge with the first face.
                const auto countMergeableFaces = [&](int row, int maxLength) {
                    const int length = std::min(std::countr_one(faces[row] >> left), maxLength);
                    int matchCount = byIndex_ ? 0 : length;
                    while (matchCount < length &&
                           grid_.at(getVoxelCoordinates(face, depth, left + matchCount, row)) == grid_.at(first))
                        ++matchCount;
                    return matchCount;
                };
                const int width = countMergeableFaces(top, kSliceSide);
                int row = top;
                do
                    faces[row++] &= ~(~uint64_t{0} >> (kSliceSide - width) << left);
                while (row < kSliceSide && countMergeableFaces(row, width) == width);
                quads_.push_back({first, static_cast<uint8_t>(face), {width, row - top}});
            }
        }
    }

    const VoxelGrid& grid_;
    ivec3 corner_;
    bool byIndex_;
    std::vector<VoxelQuad> quads_;
};

void addToMesh(Mesh& mesh, const VoxelQuad& quad) {
    const mat3 axes(1);
    const int axis = quad.face / 2;
    const bool faceUp = quad.face % 2 == 1;
    const vec3 corner = vec3(quad.first) + (faceUp ? axes[axis] : vec3(0));
    vec3 across = axes[(axis + 1) % 3] * static_cast<float>(quad.size.x);
    vec3 along = axes[(axis + 2) % 3] * static_cast<float>(quad.size.y);
    if (!faceUp)
        std::swap(across, along);
    for (const uint32_t index : {0, 1, 2, 2, 1, 3})
        mesh.indices.push_back(static_cast<uint32_t>(mesh.vertices.size()) + index);
    for (const vec3& position : {corner, corner + across, corner + along, corner + across + along})
        mesh.vertices.push_back({position, faceUp ? axes[axis] : -axes[axis], vec4(glm::normalize(across), 1)});
}

} // namespace

std::vector<VoxelQuad> buildGreedyQuads(const VoxelGrid& grid, bool byIndex) {
    std::vector<ivec3> corners;
    grid.box().coarsened(VoxelGrid::kSectorShift).forEach([&](ivec3 sector) {
        if (grid.mayHoldVoxels({sector * kSliceSide, sector * kSliceSide + 1}))
            corners.push_back(sector * kSliceSide);
    });
    std::vector<std::vector<VoxelQuad>> parts(corners.size());
    tbb::parallel_for(size_t{0}, corners.size(),
                      [&](size_t i) { parts[i] = SectorMesher(grid, corners[i], byIndex).run(); });
    std::vector<VoxelQuad> quads;
    for (const std::vector<VoxelQuad>& part : parts)
        quads.insert(quads.end(), part.begin(), part.end());
    return quads;
}

Scene convertVoxelsToScene(const VoxelGrid& grid) {
    constexpr size_t kMaxQuads = 8'000'000;
    const std::vector<VoxelQuad> quads = buildGreedyQuads(grid, true);
    if (quads.size() > kMaxQuads)
        throw Error("the voxels make {} quads, and a mesh of them may have {}", quads.size(), kMaxQuads);
    std::array<Mesh, std::tuple_size_v<Palette>> meshes;
    for (const VoxelQuad& quad : quads)
        addToMesh(meshes[grid.at(quad.first)], quad);

    dmat4 worldFromMesh(grid.voxelSize);
    worldFromMesh[3] = dvec4(grid.origin, 1);
    Scene scene;
    for (size_t index = 0; index < meshes.size(); ++index) {
        if (meshes[index].indices.empty())
            continue;
        const vec3 color = grid.palette[index].linearColor();
        meshes[index].material = static_cast<uint32_t>(scene.materials.size());
        scene.instances.push_back({meshes[index].material, worldFromMesh});
        scene.materials.push_back({.baseColor = vec4(color, 1), .emissive = color * grid.palette[index].emission});
        scene.meshes.push_back(std::move(meshes[index]));
    }
    return scene;
}

} // namespace myriad
