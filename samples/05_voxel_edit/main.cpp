// Shoots a ray at a ball of voxels, digs a hole where it hits, and takes that back.
#include <myriad/voxel/edit.h>
#include <myriad/voxel/tracer.h>

using namespace myriad;

int main() {
    VoxelGrid grid(ivec3(64));
    VoxelEditor editor(grid);
    editor.apply({.mode = Brush::Mode::Fill, .centre = ivec3(32), .radius = 20});

    rhi::Device device;
    VoxelTracer tracer(device, grid);

    // The GPU takes any number of rays at once. For just one, `pick(grid, ray)` on the CPU gives the same hit.
    const std::array rays{VoxelRay{.origin = {0, 32.5, 32.5}, .direction = {1, 0, 0}}};
    const auto shoot = [&](const char* when) {
        const VoxelHit hit = tracer.cast(rays).front();
        fmt::print("{}: voxel ({}, {}, {})\n", when, hit.voxel.x, hit.voxel.y, hit.voxel.z);
        return hit;
    };

    const VoxelHit hit = shoot("whole");

    // An edit returns the box that it changed, and the tracer rebuilds only that.
    tracer.update(editor.apply({.mode = Brush::Mode::Erase, .centre = hit.voxel, .radius = 5}));
    shoot("dug");

    tracer.update(editor.undo());
    shoot("undone");
}
