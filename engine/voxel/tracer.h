#pragma once

#include <myriad/lighting/marks.h>
#include <myriad/lighting/view.h>
#include <myriad/shaders/voxel/types.h>
#include <myriad/voxel/ray.h>
#include <myriad/voxel/structure.h>

namespace myriad {

/// The traversal methods, which docs/voxels.md describes. The CMake list MYRIAD_TRAVERSALS has the same order.
enum class Traversal {
    PlainDda,
    BranchlessDda,
    MultiDda,
    XBrickMap,
    ManhattanDf,
    EuclideanDf,
    OctantDf,
    Esvo,
    Tree64,
    BrickBvh,
    HybridBvh,
    BoxGrid,
    GreedyMesh, ///< Rasterizes primary rays. Other rays use a box grid, which is built on first use.
};

enum class Query {
    Closest,
    Any, ///< Any-hit: reports only whether there is a hit.
};

class GreedyMesh;

/// Casts rays through a grid on the GPU with one traversal method. The grid must outlive this object.
class VoxelTracer {
public:
    /// Builds the acceleration structure of `traversal`. Throws Error if `grid` is too large for it.
    VoxelTracer(rhi::Device& device, const VoxelGrid& grid, Traversal traversal = Traversal::BoxGrid);
    VoxelTracer(const VoxelTracer&) = delete;
    VoxelTracer& operator=(const VoxelTracer&) = delete;
    ~VoxelTracer();

    /// Updates the acceleration structure after a change to the voxels in `edited`.
    void update(const VoxelBox& edited);

    /// Records the upload of the modified data. The functions below call it implicitly.
    void flush();

    /// Casts `rays` and waits for the hits.
    std::vector<VoxelHit> cast(std::span<const VoxelRay> rays, Query query = Query::Closest);
    /// These overloads record a cast and return an image of the hits, which is valid until the next cast. Decode it
    /// with hitsIn, or with unpackHit of voxel/hit.glsl. `rays` holds one gpu::VoxelRay per pixel of `size`.
    const rhi::Texture& cast(const View& view);
    const rhi::Texture& cast(const rhi::Buffer& rays, uvec2 size, Query query = Query::Closest);

    /// Returns the bindings for a shader that includes this method's file in voxel/methods/.
    rhi::Bindings bindings();
    /// Returns this method's shader among `variants`, which has one per traversal method.
    const rhi::Shader* choose(std::span<const rhi::Shader* const> variants) const;
    /// Appends that shader's specialization constants to `constants`. An edit can change them, so call this every
    /// frame.
    void addConstants(std::vector<rhi::Constant>& constants);
    /// Returns the voxels as occluders for a Clipmap. An edit can change them, so call this every frame.
    Occluders getOccluders();

    const VoxelGrid& grid() const { return grid_; }
    size_t memoryBytes() const;

private:
    const VoxelStructure& getUploadedStructure();
    const rhi::Texture& dispatch(const gpu::VoxelCamera& camera, const rhi::Buffer* rays, uvec2 size, Query query,
                                 float startDistance);

    rhi::Device& device_;
    const VoxelGrid& grid_;
    Traversal traversal_; ///< The method of `structure_`.
    std::unique_ptr<VoxelStructure> structure_;
    std::unique_ptr<GreedyMesh> mesh_;
    bool changed_ = true;
    rhi::Buffer info_;
    rhi::Texture hits_;
};

/// Returns the primary ray generator of `view`, in the voxel coordinates of `grid`.
gpu::VoxelCamera voxelCameraOf(const View& view, const VoxelGrid& grid);

/// Returns the ray of `camera` through `pixel`, which is measured from the image's top left corner.
VoxelRay rayThrough(const gpu::VoxelCamera& camera, dvec2 pixel);

/// Decodes an `image` from VoxelTracer::cast, in row-major order.
std::vector<VoxelHit> hitsIn(const Image& image);

} // namespace myriad
