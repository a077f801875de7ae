#pragma once

#include <myriad/core/error.h>

#include <string>
#include <string_view>
#include <vector>

namespace myriad {

/// Collects recoverable defects of a file as one warning per kind, so that a million bad vertices cost one line.
/// Not thread-safe.
class DefectLog {
public:
    /// `format` is a string literal that also identifies the kind. Only the first occurrence of a kind is formatted.
    template <class... Args>
    void add(std::string_view format, const Args&... args) {
        if (Entry* entry = findEntry(format))
            ++entry->count;
        else
            entries_.push_back({.format = format, .message = fmt::format(fmt::runtime(format), args...)});
    }

    /// Adds the occurrences of `other`, and prepends `prefix` to the messages of its new kinds.
    void merge(const DefectLog& other, std::string_view prefix);

    bool isEmpty() const { return entries_.empty(); }
    void appendWarnings(std::vector<std::string>& warnings) const;

    /// Throws the Error for a file in which every primitive is defective. The message lists the defects.
    [[noreturn]] void throwNoValidGeometry() const;

private:
    struct Entry {
        std::string_view format;
        std::string message;
        size_t count = 1;
    };

    Entry* findEntry(std::string_view format);

    std::vector<Entry> entries_;
};

} // namespace myriad
