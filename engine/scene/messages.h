#pragma once

#include <myriad/core/error.h>

#include <filesystem>
#include <new>
#include <string>
#include <vector>

// Loaders report only the defect and its location in the file. These functions format that for the user.
namespace myriad {

/// Returns `message` as one short line, prefixed exactly once with `path`.
std::string formatFileMessage(const std::filesystem::path& path, std::string message);

std::vector<std::string> formatUniqueFileMessages(const std::filesystem::path& path,
                                                  const std::vector<std::string>& messages);

/// Runs `read`, and rethrows any Error with `path` as its prefix.
template <class Read>
auto runWithFileContext(const std::filesystem::path& path, const Read& read) {
    try {
        return read();
    } catch (const Error& error) {
        throw Error("{}", formatFileMessage(path, error.what()));
    } catch (const std::bad_alloc&) {
        throw Error("{}", formatFileMessage(path, "it does not fit in memory"));
    }
}

} // namespace myriad
