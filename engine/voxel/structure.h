#pragma once

#include <myriad/voxel/grid.h>
#include <myriad/voxel/word_pool.h>

#include <list>

namespace myriad {

/// The acceleration structure of a traversal method. The grid must outlive it.
class VoxelStructure {
public:
    explicit VoxelStructure(const VoxelGrid& grid) : grid_(grid) {}
    virtual ~VoxelStructure() = default;

    /// Updates the structure after an edit of the given box. Returns false if it needs a full rebuild instead.
    virtual bool update(const VoxelBox&) { return false; }
    /// Records the upload of the modified data. The three functions below describe the GPU copy as of the last upload.
    virtual void upload(rhi::Device& device);
    virtual rhi::Bindings bindings() const;
    virtual size_t memoryBytes() const;
    /// Appends to `constants` the specialization constants for reading the structure. An edit can change them.
    virtual void addConstants(std::vector<rhi::Constant>& constants) const;

protected:
    const VoxelGrid& grid() const { return grid_; }
    WordPool& addPool(const std::string& name, size_t fixedWords) { return pools_.emplace_back(name, fixedWords); }

private:
    const VoxelGrid& grid_;
    std::list<WordPool> pools_;
};

/// Returns the smallest shift for which `grid` fits in a cube of 2^shift voxels per side. The minimum is one block.
inline int computeRootShift(const VoxelGrid& grid) {
    return static_cast<int>(std::bit_width(static_cast<uint32_t>(getMaxComponent(grid.size()) - 1) | 3U));
}

} // namespace myriad
