#pragma once

#include <myriad/core/math.h>

#include <utility>
#include <vector>

namespace myriad {

/// Records which elements of an array have changed, for any number of readers that catch up at their own pace.
class ChangeLog {
public:
    void record(uint32_t index) {
        if (index >= versions_.size())
            versions_.resize(index + 1);
        // A reader that is this far behind scans the array, which is no slower than reading the log.
        if (entries_.size() > 2 * versions_.size())
            entries_.erase(entries_.begin(), entries_.begin() + std::ssize(entries_) / 2);
        entries_.push_back(index);
        versions_[index] = ++version_;
    }

    /// Returns the number of changes so far.
    uint64_t getVersion() const { return version_; }

    /// Calls `visit(index)` once for each element that has changed after `version`, and advances `version`.
    void forEachChange(uint64_t& version, const auto& visit) const {
        const uint64_t since = std::exchange(version, version_);
        const uint64_t dropped = version_ - entries_.size();
        if (since < dropped) {
            for (uint32_t index = 0; index < versions_.size(); ++index)
                if (versions_[index] > since)
                    visit(index);
            return;
        }
        for (uint64_t change = since; change < version_; ++change)
            if (const uint32_t index = entries_[change - dropped]; versions_[index] == change + 1)
                visit(index);
    }

private:
    uint64_t version_ = 0;
    std::vector<uint32_t> entries_;  ///< The indices of the latest changes, oldest first.
    std::vector<uint64_t> versions_; ///< For each element, the version of its last change.
};

} // namespace myriad
