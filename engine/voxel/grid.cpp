#include <myriad/voxel/grid.h>

#include <myriad/core/error.h>

namespace myriad {

VoxelGrid::VoxelGrid(ivec3 size) : size_(size), sectorCounts_((size - 1) / kSectorSide + 1) {
    MYRIAD_ASSERT(glm::all(glm::greaterThan(size, ivec3(0))), "each component of size must be at least 1");
    if (getMaxComponent(size) > kMaxSide)
        throw Error("a side of {} voxels is too long: the limit is {}", getMaxComponent(size), kMaxSide);
    sectors_.resize(getSectorIndex(size - 1) + 1);
}

VoxelBox VoxelGrid::Brick::filledBox(ivec3 corner) const {
    VoxelBox box = VoxelBox::none();
    VoxelBox{.end = ivec3(2)}.forEach([&](ivec3 block) {
        forEachBit(maskOf(block), [&](uint32_t bit) {
            const ivec3 voxel = corner + block * 4 + getCellFromBit(bit);
            box = box.joinedWith({voxel, voxel + 1});
        });
    });
    return box;
}

VoxelBox VoxelGrid::filledBox() const {
    VoxelBox box = VoxelBox::none();
    forEachBrick([&](ivec3 corner, const Brick& brick) {
        if (!box.contains(corner) || !box.contains(corner + kBrickSide - 1))
            box = box.joinedWith(brick.filledBox(corner));
    });
    return box;
}

void VoxelGrid::set(ivec3 voxel, uint8_t index) {
    MYRIAD_ASSERT(contains(voxel), "the voxel is outside the grid");
    if (index == 0 && at(voxel) == 0)
        return;
    std::unique_ptr<Brick>& brick = getBrickSlot(voxel);
    if (!brick)
        brick = std::make_unique<Brick>();
    brick->set(voxel, index);
    if (brick->filled == 0)
        brick.reset();
}

void VoxelGrid::addMargin() {
    const ivec3 before = glm::min((kMaxSide - size_) / (2 * kSectorSide), 1) * kSectorSide;
    VoxelGrid larger(glm::min(before + size_ + kSectorSide, kMaxSide));
    VoxelBox{.end = sectorCounts_}.forEach([&](ivec3 sector) {
        larger.sectors_[larger.getSectorIndex(sector * kSectorSide + before)] =
            std::move(sectors_[getSectorIndex(sector * kSectorSide)]);
    });
    larger.palette = palette;
    larger.origin = origin - dvec3(before) * voxelSize;
    larger.voxelSize = voxelSize;
    *this = std::move(larger);
}

void VoxelGrid::swapBrick(ivec3 voxel, std::unique_ptr<Brick>& brick) {
    MYRIAD_ASSERT(contains(voxel), "the voxel is outside the grid");
    if (brick && brick->filled == 0)
        brick.reset();
    getBrickSlot(voxel).swap(brick);
}

bool VoxelGrid::mayHoldVoxels(const VoxelBox& voxels) const {
    bool found = false;
    if (const VoxelBox inside = voxels.within(box()); inside.count() > 0)
        inside.coarsened(kSectorShift).forEach([&](ivec3 sector) {
            found |= sectors_[getSectorIndex(sector * kSectorSide)] != nullptr;
        });
    return found;
}

std::unique_ptr<VoxelGrid::Brick>& VoxelGrid::getBrickSlot(ivec3 voxel) {
    std::unique_ptr<Sector>& sector = sectors_[getSectorIndex(voxel)];
    if (!sector)
        sector = std::make_unique<Sector>();
    return (*sector)[getLocalIndex(voxel >> kBrickShift)];
}

void VoxelGrid::forEachBrick(const std::function<void(ivec3, const Brick&)>& visit) const {
    for (int i = 0; i < std::ssize(sectors_); ++i) {
        const ivec3 corner =
            ivec3(i, i / sectorCounts_.x, i / sectorCounts_.x / sectorCounts_.y) % sectorCounts_ * kSectorSide;
        for (size_t localIndex = 0; sectors_[i] && localIndex < sectors_[i]->size(); ++localIndex)
            if (const std::unique_ptr<Brick>& brick = (*sectors_[i])[localIndex])
                visit(corner + getLocalCell(localIndex) * kBrickSide, *brick);
    }
}

void VoxelGrid::forEachVoxel(const std::function<void(ivec3, uint8_t)>& visit) const {
    forEachBrick([&](ivec3 corner, const Brick& brick) {
        for (size_t localIndex = 0; localIndex < brick.voxels.size(); ++localIndex)
            if (brick.voxels[localIndex] != 0)
                visit(corner + getLocalCell(localIndex), brick.voxels[localIndex]);
    });
}

} // namespace myriad
