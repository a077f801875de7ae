#pragma once

#include <myriad/scene/scene.h>
#include <myriad/voxel/grid.h>
#include <myriad/voxel/triangle_raster.h>

namespace myriad {

struct TriangleId {
    uint32_t instance;
    uint32_t number; ///< The triangle's index in its mesh.
};

/// The triangles of all instances, in voxel coordinates. The scene and the grid must outlive this object.
class GridTriangles {
public:
    /// The triangles that overlap one sector. Different sectors can be processed in parallel.
    struct Sector {
        VoxelBox voxels;
        std::vector<TriangleId> triangles;
    };

    GridTriangles(const Scene& scene, const VoxelGrid& grid) : scene_(scene), grid_(grid) {}

    const Mesh& getMesh(TriangleId id) const { return scene_.meshes[scene_.instances[id.instance].mesh]; }
    const Material& getMaterial(TriangleId id) const { return scene_.materials.at(getMesh(id).material); }
    Corners getCorners(TriangleId id) const;
    void forEach(const std::function<void(TriangleId, const Corners&)>& visit) const;
    /// Returns the total area, in units of a voxel face.
    double area() const;
    std::vector<Sector> groupBySector() const;

private:
    const Scene& scene_;
    const VoxelGrid& grid_;
};

} // namespace myriad
