#pragma once

#include <myriad/core/math.h>

#include <map>
#include <memory>
#include <set>

namespace myriad {

/// A best-fit allocator of index ranges in an array that grows at its end. It must outlive its allocations.
class RangeAllocator {
    struct Range {
        RangeAllocator* allocator;
        size_t first;
        size_t count;
    };
    struct Deleter {
        void operator()(const Range* range) const;
    };

public:
    /// Owns the indices from `first` to `first + count`, and frees them when it is destroyed.
    using Allocation = std::unique_ptr<const Range, Deleter>;

    RangeAllocator() = default;
    RangeAllocator(const RangeAllocator&) = delete;
    RangeAllocator& operator=(const RangeAllocator&) = delete;

    /// Allocates `count` consecutive indices. `count` must be positive.
    Allocation allocate(size_t count);
    /// Returns one past the last allocated index.
    size_t getEnd() const { return end_; }

private:
    void free(size_t first, size_t count);
    void addGap(size_t first, size_t count);
    void removeGap(size_t first, size_t count);

    size_t end_ = 0;
    std::map<size_t, size_t> gapsByFirst_;            ///< Maps a free range's first index to its count.
    std::set<std::pair<size_t, size_t>> gapsByCount_; ///< The same ranges, as (count, first).
};

} // namespace myriad
