#include <myriad/scene/defect_log.h>

#include <fmt/ranges.h>

#include <algorithm>

namespace myriad {

void DefectLog::merge(const DefectLog& other, std::string_view prefix) {
    for (const auto& [format, message, count] : other.entries_) {
        if (Entry* entry = findEntry(format))
            entry->count += count;
        else
            entries_.push_back({.format = format, .message = std::string(prefix) + message, .count = count});
    }
}

void DefectLog::appendWarnings(std::vector<std::string>& warnings) const {
    for (const Entry& entry : entries_)
        warnings.push_back(entry.count == 1 ? entry.message
                                            : fmt::format("{} (first of {} occurrences)", entry.message, entry.count));
}

void DefectLog::throwNoValidGeometry() const {
    std::vector<std::string> warnings;
    appendWarnings(warnings);
    throw Error("no valid geometry remains: {}", fmt::join(warnings, "; "));
}

DefectLog::Entry* DefectLog::findEntry(std::string_view format) {
    const auto entry = std::ranges::find(entries_, format, &Entry::format);
    return entry == entries_.end() ? nullptr : &*entry;
}

} // namespace myriad
