#include <myriad/scene/file_lookup.h>

#include <algorithm>
#include <cctype>
#include <optional>
#include <system_error>

namespace myriad {
namespace {

namespace fs = std::filesystem;

std::optional<fs::path> findInAnyCase(const SceneDirectory& directory, const fs::path& parent, const fs::path& name) {
    std::error_code ignored;
    if (exists(parent / name, ignored))
        return parent / name;
    if (!directory.isAllowed(parent / "."))
        return std::nullopt;
    const auto lower = [](unsigned char c) { return std::tolower(c); };
    for (const fs::path& entry : fs::directory_iterator(parent / ".", ignored))
        if (std::ranges::equal(entry.filename().string(), name.string(), {}, lower, lower))
            return parent / entry.filename();
    return std::nullopt;
}

} // namespace

fs::path findFile(const SceneDirectory& directory, const fs::path& start, std::string name) {
    constexpr size_t kMaxNameLength = 1024; // Trying every suffix takes time cubic in the number of path components.
    std::ranges::replace(name, '\\', '/');
    const fs::path whole = name;
    for (auto first = whole.begin(); first != whole.end() && name.size() <= kMaxNameLength; ++first) {
        std::optional<fs::path> resolved = start;
        for (auto part = first; resolved && part != whole.end(); ++part)
            resolved = findInAnyCase(directory, *resolved, *part);
        if (resolved && directory.isAllowed(*resolved))
            return *resolved;
    }
    return start / whole;
}

} // namespace myriad
