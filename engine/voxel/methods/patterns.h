#pragma once

#include <myriad/voxel/structure.h>

namespace myriad {

/// The box grid's last level. Few distinct masks occur (Sponza has 74,000 in 2.3 million blocks), so blocks with the
/// same mask share one table. It has 16 bits per voxel: kPatternSolid, or an empty box around the voxel within the
/// block. Per axis, the box is stored as its last voxel in the positive direction, then, mirrored, in the negative
/// direction.
class Patterns {
public:
    explicit Patterns(WordPool& words) : words_(words) {}

    /// Returns the index of the table for `mask` and increments its reference count. Match each call with `release`.
    uint32_t acquire(uint64_t mask);
    void release(uint32_t index);
    uint64_t maskOf(uint32_t index) const { return patterns_[index].mask; }
    /// Returns an exclusive upper bound of the indices.
    size_t end() const { return patterns_.size(); }

private:
    struct Pattern {
        uint64_t mask = 0;
        uint32_t referenceCount = 0;
    };

    void writeTable(uint32_t address, uint64_t mask);

    WordPool& words_;
    std::vector<Pattern> patterns_;
    std::unordered_map<uint64_t, uint32_t> indicesByMask_;
};

} // namespace myriad
