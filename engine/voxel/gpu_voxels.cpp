#include <myriad/voxel/gpu_voxels.h>

#include <tbb/parallel_invoke.h>

#include <algorithm>

namespace myriad {
namespace {

using GpuPalette = std::array<vec4, std::tuple_size_v<Palette>>;

std::unique_ptr<MaskTree> packIndices(const VoxelGrid& grid) {
    return std::make_unique<MaskTree>(grid, MaskTree::Desc{.holdsIndices = true, .name = "voxelIndices"});
}

} // namespace

GpuVoxels::GpuVoxels(rhi::Device& device, const VoxelGrid& grid, Traversal traversal)
    : device_(device), building_(std::async(std::launch::async, packIndices, std::cref(grid))),
      tracer_(device, grid, traversal), indices_(building_.get()),
      palette_(device.createBuffer({.name = "voxel palette", .size = sizeof(GpuPalette)})) {}

void GpuVoxels::update(const VoxelBox& edited) {
    if (const VoxelBox inside = edited.within(grid().box()); inside.count() > 0)
        tbb::parallel_invoke([&] { indices_->update(inside); }, [&] { tracer_.update(inside); });
    ++version_;
}

rhi::Bindings GpuVoxels::bindings() {
    flush();
    return tracer_.bindings() + indices_->bindings() + rhi::Bindings{{"VoxelPalette", palette_}};
}

void GpuVoxels::addConstants(std::vector<rhi::Constant>& constants) {
    flush();
    indices_->addConstants(constants);
}

void GpuVoxels::flush() {
    if (std::exchange(uploaded_, version_) == version_)
        return;
    GpuPalette colors;
    std::ranges::transform(grid().palette, colors.begin(), [](const VoxelMaterial& material) {
        return vec4(material.linearColor(), material.emission);
    });
    device_.commands().write(palette_, colors);
    indices_->upload(device_);
}

} // namespace myriad
