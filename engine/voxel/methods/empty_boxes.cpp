// A cell's empty box is derived from those of its seven forward neighbors, so one sweep against the ray direction
// computes all boxes. If all seven are empty, the box on each axis is one longer than the shortest of the four
// neighbors that are one step along that axis. Otherwise the same holds within a plane or a line of cells, and the box
// is one cell thick.
//
// Runs are computed the same way: a forward block counts as empty if its voxels are a subset of the extrusion of the
// current block's far face.
#include <myriad/voxel/methods/empty_boxes.h>

#include <tbb/parallel_for.h>

namespace myriad {
namespace {

constexpr int kMaxLength = gpu::kMaxEmptyBoxLength;
constexpr uint32_t kOutside = ~0U; // The word of a chunk outside the grid: empty, with boxes of maximum size.

/// Side lengths in cells, or zeros for an occupied cell.
using Box = glm::vec<4, uint8_t>;
/// The boxes of a cell's forward neighbors. Bits 0 to 2 of an index are the offsets along x, y and z.
using NeighborBoxes = std::array<Box, 8>;

/// Returns the box that extends along the axes in the mask `kAxes` and is one cell thick on the others, or zeros if a
/// neighbor blocks it.
template <uint32_t kAxes>
[[gnu::always_inline]] inline Box extendAlongAxes(const NeighborBoxes& neighbors) {
    Box box(kAxes & 1U ? kMaxLength : 1, kAxes & 2U ? kMaxLength : 1, kAxes & 4U ? kMaxLength : 1, 0);
    bool blocked = false;
#pragma GCC unroll 8
    for (uint32_t step = 1; step < 8; ++step) {
        if ((step & kAxes) != step)
            continue;
        blocked |= neighbors[step].x == 0;
        for (int axis = 0; axis < 3; ++axis)
            if (step >> axis & 1U)
                box[axis] = std::min<uint8_t>(box[axis], neighbors[step][axis] + 1);
    }
    return blocked ? Box(0) : box;
}

/// Returns the box with the larger volume. For equal thickness, a ray stays in that one longer.
Box selectLargerBox(Box a, Box b) {
    const auto computeVolume = [](Box box) { return box.x * box.y * box.z; };
    return computeVolume(a) >= computeVolume(b) ? a : b;
}

Box computeBoxFromNeighbors(const NeighborBoxes& neighbors) {
    if (const Box box = extendAlongAxes<7>(neighbors); box.x != 0)
        return box;
    if (const Box box = selectLargerBox(extendAlongAxes<3>(neighbors),
                                        selectLargerBox(extendAlongAxes<5>(neighbors), extendAlongAxes<6>(neighbors)));
        box.x != 0)
        return box;
    return selectLargerBox(selectLargerBox(Box(1), extendAlongAxes<1>(neighbors)),
                           selectLargerBox(extendAlongAxes<2>(neighbors), extendAlongAxes<4>(neighbors)));
}

/// Returns the mask that repeats the first or `last` layer of `mask` along `axis`.
uint64_t extrudeMask(uint64_t mask, int axis, bool last) {
    constexpr std::array<uint64_t, 3> kFirstLayers{0x1111111111111111, 0x000F000F000F000F, 0xFFFF};
    constexpr std::array<uint64_t, 3> kCopies{0xF, 0x1111, 0x0001000100010001};
    return (mask >> (last ? 3 << 2 * axis : 0) & kFirstLayers[axis]) * kCopies[axis];
}

/// Computes the boxes of one octant. Within a chunk, blocks are indexed in the ray direction.
class OctantSweep {
public:
    OctantSweep(BoxLevels& levels, uint32_t octant)
        : levels_(levels), cells_(levels.cells), chunks_(levels.chunks), plane_(octant / 2 * chunks_.count()),
          half_(octant % 2), forward_(1 - 2 * getCellFromOctant(octant)),
          flip_(getCellBit(3 * getCellFromOctant(octant))) {}

    void run(const VoxelBox& changed) {
        const glm::bvec3 up = glm::greaterThan(forward_, ivec3(0));
        const auto extendBackward = [&](int distance) {
            return VoxelBox{changed.min - ivec3(up) * distance, changed.end + ivec3(glm::not_(up)) * distance}.within(
                chunks_);
        };
        const VoxelBox forChunks = extendBackward(kMaxLength);
        const VoxelBox forBlocks = extendBackward(kMaxLength / 4);
        const ivec3 farthest = glm::mix(forChunks.min, forChunks.end - 1, up);
        const ivec3 size = forChunks.size();
        const auto sweepRow = [&](int y, int z) {
            ivec3 chunk = farthest - ivec3(0, y, z) * forward_;
            // Only a box that touches the changed region can shrink or grow.
            ivec3 gap = glm::mix(chunk - changed.end + 1, changed.min - chunk, up);
            size_t address = plane_ + chunks_.getLinearIndex(chunk);
            for (int remaining = size.x; remaining > 0;
                 --remaining, ++gap.x, chunk.x -= forward_.x, address -= forward_.x) {
                const uint32_t word = cells_[address];
                if (isBox(word) && spansGap(word, gap))
                    store(address, computeChunkBox(chunk));
                else if (!isBox(word) && forBlocks.contains(chunk) && anyBlockSpansGap(word, 4 * gap))
                    sweepBlocks(chunk, word);
            }
        };
        // The rows of one diagonal do not depend on each other.
        for (int diagonal = 0; diagonal < size.y + size.z - 1; ++diagonal)
            tbb::parallel_for(std::max(diagonal - size.z + 1, 0), std::min(diagonal + 1, size.y),
                              [&](int y) { sweepRow(y, diagonal - y); });
    }

private:
    /// The bit field of a word that holds this octant's box or run.
    struct Field {
        uint32_t shift, mask;
    };

    Field getBitField(uint32_t word) const {
        return isBox(word) ? Field{16 * half_, 0xFFF} : Field{2 * half_, levels_.runBits > 0 ? 0x333U : 0};
    }

    Box unpack(uint32_t word) const {
        const auto [shift, mask] = getBitField(word);
        const uint32_t bits = word >> shift & mask;
        return {bits % 16 + 1, bits / 16 % 16 + 1, bits / 256 + 1, 0};
    }

    void store(size_t address, Box box) {
        const auto [shift, mask] = getBitField(cells_[address]);
        const uint32_t bits = box.x + box.y * 16 + box.z * 256 - 0x111;
        cells_.set(address, (cells_[address] & ~(mask << shift)) | (bits & mask) << shift);
    }

    uint32_t getChunkWord(ivec3 chunk) const {
        return chunks_.contains(chunk) ? cells_[plane_ + chunks_.getLinearIndex(chunk)] : kOutside;
    }

    Box getChunkBox(ivec3 chunk) const {
        const uint32_t word = getChunkWord(chunk);
        return isBox(word) ? unpack(word) : Box(0);
    }

    bool spansGap(uint32_t word, ivec3 gap) const {
        const Box box = unpack(word);
        return gap.x <= box.x && gap.y <= box.y && gap.z <= box.z;
    }

    /// `gap` is in blocks, from the chunk's first block.
    bool anyBlockSpansGap(uint32_t table, ivec3 gap) const {
        for (uint32_t bit = 0; bit < 64; ++bit)
            if (spansGap(cells_[table + (bit ^ flip_)], gap - getCellFromBit(bit)))
                return true;
        return false;
    }

    Box computeChunkBox(ivec3 chunk) const {
        NeighborBoxes neighbors;
        for (uint32_t step = 1; step < 8; ++step)
            neighbors[step] = getChunkBox(chunk + getCellFromOctant(step) * forward_);
        Box box = computeBoxFromNeighbors(neighbors);
        // Merge with the box beyond a face if that box covers the face.
        for (int axis = 0; axis < 3; ++axis) {
            ivec3 past = chunk;
            past[axis] += box[axis] * forward_[axis];
            const Box next = box[axis] < kMaxLength ? getChunkBox(past) : Box(0);
            if (next[(axis + 1) % 3] >= box[(axis + 1) % 3] && next[(axis + 2) % 3] >= box[(axis + 2) % 3])
                box[axis] = static_cast<uint8_t>(std::min(box[axis] + next[axis], kMaxLength));
        }
        return box;
    }

    struct Block {
        uint64_t mask;
        Box box; ///< The run, if the block is not empty.
    };

    Block loadBlock(size_t address) const { return {levels_.maskOf(cells_[address]), unpack(cells_[address])}; }

    /// `current` points into an array of 5 x 5 x 5 blocks.
    Box computeBlockBox(const Block* current) const {
        constexpr std::array kOffsets{0, 1, 5, 6, 25, 26, 30, 31};
        std::array<uint64_t, 8> allowed{current->mask};
        NeighborBoxes neighbors;
#pragma GCC unroll 8
        for (uint32_t step = 1; step < 8; ++step) {
            const int axis = std::countr_zero(step);
            allowed[step] = extrudeMask(allowed[step & (step - 1)], axis, forward_[axis] > 0);
            const Block& next = current[kOffsets[step]];
            neighbors[step] = (next.mask & ~allowed[step]) == 0 ? next.box : Box(0);
        }
        return glm::min(computeBoxFromNeighbors(neighbors),
                        static_cast<uint8_t>(current->mask == 0 ? kMaxLength : gpu::kMaxRunLength));
    }

    void sweepBlocks(ivec3 chunk, uint32_t table) {
        // The chunk's blocks, padded with one layer of forward neighbors.
        static constexpr VoxelBox kPadded{.end = ivec3(5)};
        std::array<Block, 125> blocks;
        for (uint32_t step = 1; step < 8; ++step) {
            const uint32_t word = getChunkWord(chunk + getCellFromOctant(step) * forward_);
            const ivec3 lengths = 4 * ivec3(unpack(word));
            VoxelBox{.end = 4 - 3 * getCellFromOctant(step)}.forEach([&](ivec3 block) {
                blocks[kPadded.getLinearIndex(block + 4 * getCellFromOctant(step))] =
                    isBox(word) ? Block{0, Box(glm::min(lengths - block, kMaxLength), 0)}
                                : loadBlock(word + (getCellBit(block) ^ flip_));
            });
        }
        for (uint32_t bit = 64; bit-- > 0;) {
            Block& current = blocks[kPadded.getLinearIndex(getCellFromBit(bit))];
            const size_t address = table + (bit ^ flip_);
            current.mask = levels_.maskOf(cells_[address]);
            current.box = computeBlockBox(&current);
            store(address, current.box);
        }
    }

    const BoxLevels& levels_;
    WordPool& cells_;
    VoxelBox chunks_;
    size_t plane_;  ///< The address of this octant's chunk words.
    uint32_t half_; ///< Which of a word's two octants this is.
    ivec3 forward_; ///< 1 or -1 on each axis.
    uint32_t flip_; ///< XOR converts a block's bit index, counted in the ray direction, to its table index.
};

} // namespace

void findEmptyBoxes(BoxLevels& levels, const VoxelBox& changed) {
    tbb::parallel_for(0U, gpu::kBoxWordsPerCell, [&](uint32_t plane) {
        for (const uint32_t octant : {2 * plane, 2 * plane + 1})
            OctantSweep(levels, octant).run(changed);
    });
}

} // namespace myriad
