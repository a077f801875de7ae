#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace myriad {

inline constexpr std::uintmax_t kMaxFileBytes = std::uintmax_t{4} << 30U;

/// Returns the size of `path` in bytes. Throws Error unless it is a regular file of at most kMaxFileBytes.
size_t getReadableSize(const std::filesystem::path& path);

/// Returns the contents of the file `path`. Throws Error.
std::string readFile(const std::filesystem::path& path);

/// Replaces a file atomically and keeps its permissions, or throws Error and leaves it unchanged. A read-only file is
/// refused.
void writeFile(const std::filesystem::path& path, std::string_view bytes);

/// Throws the Error that writeFile would throw for a missing or read-only directory or a full disk, so that a long job
/// can fail before it starts.
void requireWritable(const std::filesystem::path& path);

/// Returns whether two paths name one file, or would once it is written, however they are spelled or linked.
bool isSameFile(const std::filesystem::path& first, const std::filesystem::path& second);

/// Returns the first of `stem`-001, `stem`-002 and so on, with `extension`, that does not exist in the working
/// directory.
std::filesystem::path findUnusedFileName(const std::string& stem, const std::string& extension);

/// Returns the extension of `path` in lower case, including the dot.
std::string getLowercaseExtension(const std::filesystem::path& path);

} // namespace myriad
