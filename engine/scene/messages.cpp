#include <myriad/scene/messages.h>

#include <algorithm>
#include <string_view>
#include <unordered_set>

namespace myriad {

std::string formatFileMessage(const std::filesystem::path& path, std::string message) {
    const std::string name = path.string() + ": ";
    if (message.starts_with(name))
        message.erase(0, name.size());

    // Messages quote the file, which can hold line breaks and names of any length.
    constexpr size_t kKeptAtEachEnd = 250;
    if (message.size() > 2 * kKeptAtEachEnd)
        message.replace(kKeptAtEachEnd, message.size() - 2 * kKeptAtEachEnd, "...");
    std::ranges::replace_if(
        message, [](unsigned char c) { return c < ' '; }, ' ');
    return name + message.erase(message.find_last_not_of(' ') + 1);
}

std::vector<std::string> formatUniqueFileMessages(const std::filesystem::path& path,
                                                  const std::vector<std::string>& messages) {
    std::unordered_set<std::string_view> seen;
    std::vector<std::string> lines;
    for (const std::string& message : messages)
        if (seen.insert(message).second)
            lines.push_back(formatFileMessage(path, message));
    return lines;
}

} // namespace myriad
