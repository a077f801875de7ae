#pragma once

#include <myriad/voxel/grid.h>

#include <filesystem>
#include <set>
#include <string>

// MagicaVoxel .vox files. They are Z-up, so a file's (x, y, z) is Myriad's (x, z, -y). A voxel is 1 m wide.
namespace myriad {

// Nodes can be instanced, so a small file can expand beyond any memory. These limits apply to the expanded graph.
inline constexpr size_t kMaxVoxNodes = size_t{1} << 20U;
inline constexpr size_t kMaxVoxVoxels = size_t{1} << 31U;
inline constexpr size_t kMaxVoxBricks = size_t{1} << 24U;

/// Reads the visible models of the scene graph at `path`, at their first frame. Throws Error on failure. If not null,
/// `omittedContent` receives the name of each kind of data in the file that the grid lacks, such as "layers".
VoxelGrid readVox(const std::filesystem::path& path, std::set<std::string>* omittedContent = nullptr);

/// Writes `grid` to `path` atomically, or throws Error and leaves the file unchanged. The format does not store the
/// voxel size.
void writeVox(const std::filesystem::path& path, const VoxelGrid& grid);

/// Convert voxel coordinates between the file's axes and Myriad's.
inline ivec3 voxelFromVox(ivec3 cell) {
    return {cell.x, cell.z, -1 - cell.y};
}
inline ivec3 voxFromVoxel(ivec3 voxel) {
    return {voxel.x, -1 - voxel.z, voxel.y};
}

} // namespace myriad
