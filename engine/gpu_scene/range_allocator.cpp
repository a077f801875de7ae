#include <myriad/gpu_scene/range_allocator.h>

#include <myriad/core/error.h>

#include <utility>

namespace myriad {

void RangeAllocator::Deleter::operator()(const Range* range) const {
    const std::unique_ptr<const Range> owned(range);
    range->allocator->free(range->first, range->count);
}

RangeAllocator::Allocation RangeAllocator::allocate(size_t count) {
    MYRIAD_ASSERT(count > 0, "a range cannot be empty");
    const auto gap = gapsByCount_.lower_bound({count, 0});
    if (gap == gapsByCount_.end())
        return Allocation(new Range{this, std::exchange(end_, end_ + count), count});
    const auto [gapCount, first] = *gap;
    removeGap(first, gapCount);
    if (gapCount > count)
        addGap(first + count, gapCount - count);
    return Allocation(new Range{this, first, count});
}

void RangeAllocator::free(size_t first, size_t count) {
    if (const auto next = gapsByFirst_.find(first + count); next != gapsByFirst_.end()) {
        count += next->second;
        removeGap(next->first, next->second);
    }
    if (const auto next = gapsByFirst_.lower_bound(first); next != gapsByFirst_.begin()) {
        if (const auto [previousFirst, previousCount] = *std::prev(next); previousFirst + previousCount == first) {
            removeGap(previousFirst, previousCount);
            first = previousFirst;
            count += previousCount;
        }
    }
    if (first + count == end_)
        end_ = first;
    else
        addGap(first, count);
}

void RangeAllocator::addGap(size_t first, size_t count) {
    gapsByFirst_.emplace(first, count);
    gapsByCount_.emplace(count, first);
}

void RangeAllocator::removeGap(size_t first, size_t count) {
    gapsByFirst_.erase(first);
    gapsByCount_.erase({count, first});
}

} // namespace myriad
