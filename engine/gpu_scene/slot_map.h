#pragma once

#include <myriad/core/error.h>
#include <myriad/core/math.h>

#include <span>
#include <vector>

namespace myriad {

/// Identifies an element of a SlotMap<T>. After the element's removal the ID is stale, even if its index is reused.
/// A default-constructed ID is stale too.
template <class T>
struct SlotId {
    uint32_t index = 0;
    uint32_t generation = 0;

    bool operator==(const SlotId&) const = default;
};

/// An array with stable indices, a free list, and a generation for each slot. A free slot holds a default T.
template <class T>
class SlotMap {
public:
    /// `typeName` is a literal, for error messages.
    explicit SlotMap(const char* typeName) : typeName_(typeName) {}

    SlotId<T> add(T value) {
        if (freeSlots_.empty()) {
            freeSlots_.push_back(static_cast<uint32_t>(values_.size()));
            values_.emplace_back();
            generations_.push_back(0);
        }
        const uint32_t index = freeSlots_.back();
        freeSlots_.pop_back();
        values_[index] = std::move(value);
        return {index, ++generations_[index]};
    }

    void remove(SlotId<T> id) {
        at(id) = T();
        // A slot whose generation has wrapped around is never used again.
        if (++generations_[id.index] != 0)
            freeSlots_.push_back(id.index);
    }

    bool contains(SlotId<T> id) const { return id.index < values_.size() && isUsed(id.index) && getId(id.index) == id; }
    bool isUsed(uint32_t index) const { return generations_[index] % 2 == 1; }
    SlotId<T> getId(uint32_t index) const { return {index, generations_[index]}; }

    /// These throw Error if `id` is stale.
    T& at(SlotId<T> id) { return values_[requireIndex(id)]; }
    const T& at(SlotId<T> id) const { return values_[requireIndex(id)]; }

    T& operator[](uint32_t index) { return values_[index]; }
    const T& operator[](uint32_t index) const { return values_[index]; }
    /// Returns all slots, including the free ones.
    std::span<const T> getSlots() const { return values_; }
    /// Returns the number of used slots.
    size_t size() const { return values_.size() - freeSlots_.size(); }

private:
    uint32_t requireIndex(SlotId<T> id) const {
        if (!contains(id))
            throw Error("stale {} ID (index {}, generation {}): it was removed or never added", typeName_, id.index,
                        id.generation);
        return id.index;
    }

    const char* typeName_;
    std::vector<T> values_;
    std::vector<uint32_t> generations_; ///< Odd while the slot is used.
    std::vector<uint32_t> freeSlots_;
};

} // namespace myriad
