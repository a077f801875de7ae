#include <myriad/voxel/grid_triangles.h>

#include <myriad/scene/triangle.h>

#include <map>

namespace myriad {

Corners GridTriangles::getCorners(TriangleId id) const {
    const Mesh& mesh = getMesh(id);
    Corners corners;
    for (size_t i = 0; i < 3; ++i) {
        const dvec4 position(mesh.vertices[mesh.indices[size_t{3} * id.number + i]].position, 1);
        corners[i] = (dvec3(scene_.instances[id.instance].worldFromMesh * position) - grid_.origin) / grid_.voxelSize;
    }
    return corners;
}

void GridTriangles::forEach(const std::function<void(TriangleId, const Corners&)>& visit) const {
    for (TriangleId id{}; id.instance < scene_.instances.size(); ++id.instance)
        for (id.number = 0; id.number < getTriangleCornerCount(getMesh(id)) / 3; ++id.number)
            visit(id, getCorners(id));
}

double GridTriangles::area() const {
    double sum = 0;
    forEach([&](TriangleId, const Corners& corners) { sum += computeArea(corners); });
    return sum;
}

std::vector<GridTriangles::Sector> GridTriangles::groupBySector() const {
    constexpr int kSide = VoxelGrid::kSectorSide;
    const VoxelBox all = grid_.box().coarsened(VoxelGrid::kSectorShift);
    std::map<size_t, Sector> sectorsByIndex;
    forEach([&](TriangleId id, const Corners& c) {
        TriangleRaster({c[0] / double{kSide}, c[1] / double{kSide}, c[2] / double{kSide}})
            .forEachCube(all.min, all.end - 1, [&](ivec3 cell) {
                Sector& sector = sectorsByIndex[all.getLinearIndex(cell)];
                sector.voxels = VoxelBox{cell * kSide, (cell + 1) * kSide}.within(grid_.box());
                sector.triangles.push_back(id);
            });
    });
    std::vector<Sector> sectors;
    sectors.reserve(sectorsByIndex.size());
    for (auto& [index, sector] : sectorsByIndex)
        sectors.push_back(std::move(sector));
    return sectors;
}

} // namespace myriad
