#include <myriad/core/file.h>

#include <myriad/core/error.h>
#include <myriad/core/temporary_path.h>

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <tuple>

namespace myriad {
namespace {

namespace fs = std::filesystem;

std::error_code lastError() {
    return {errno, std::generic_category()};
}

/// Returns the absolute path that a write to `path` reaches, also through a symbolic link whose target is missing.
fs::path resolvePath(fs::path path) {
    constexpr int kMaxLinkCount = 40;
    std::error_code ignored;
    for (int count = 0; count < kMaxLinkCount && fs::is_symlink(path, ignored); ++count)
        path = path.parent_path() / fs::read_symlink(path, ignored);
    const fs::path resolved = fs::weakly_canonical(fs::absolute(path, ignored), ignored);
    return resolved.empty() ? path : resolved;
}

/// A temporary file beside its destination, which replaces the destination once it is complete.
class ReplacementFile {
public:
    explicit ReplacementFile(const fs::path& destination)
        : name_(destination), destination_(resolvePath(destination)),
          file_(destination_.parent_path(), [this](const fs::path& path) { create(path); }) {}

    void write(std::string_view bytes) {
        stream_.write(bytes.data(), std::ssize(bytes));
        stream_.close();
        requireSuccess(stream_.good());
    }

    void commit() const { requireSuccess(std::rename(file_.getPath().c_str(), destination_.c_str()) == 0); }

private:
    void create(const fs::path& path) {
        struct stat existing {};
        const bool replaces = stat(name_.c_str(), &existing) == 0;
        requireSuccess(replaces || errno == ENOENT);
        if (replaces && !S_ISREG(existing.st_mode))
            throw Error("{}: cannot write: it is not a regular file", name_.string());
        // A rename ignores the destination's permissions, and the superuser passes any access check.
        if (replaces && ((existing.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) == 0 || access(name_.c_str(), W_OK) != 0))
            throw Error("{}: cannot write: the file is read-only", name_.string());

        stream_.open(path, std::ios::binary);
        requireSuccess(stream_.good());
        if (replaces) {
            // Each fails where the user or the file system does not allow it, which does not prevent the write.
            std::ignore = chown(path.c_str(), static_cast<uid_t>(-1), existing.st_gid);
            chmod(path.c_str(), existing.st_mode & ACCESSPERMS);
            std::ignore = chown(path.c_str(), existing.st_uid, static_cast<gid_t>(-1));
        }
    }

    void requireSuccess(bool succeeded) const {
        if (!succeeded)
            throw Error("{}: cannot write: {}", name_.string(), lastError().message());
    }

    fs::path name_, destination_;
    std::ofstream stream_;
    TemporaryPath file_; ///< Its constructor calls `create`, which uses the members above.
};

} // namespace

size_t getReadableSize(const fs::path& path) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error);
    if (error)
        throw Error("{}: cannot read: {}", path.string(), error.message());
    if (size > kMaxFileBytes)
        throw Error("{}: the file has {} bytes, and the limit is {}", path.string(), size, kMaxFileBytes);
    return size;
}

std::string readFile(const fs::path& path) {
    std::string bytes(getReadableSize(path), '\0');
    if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes)))
        throw Error("{}: cannot read: {}", path.string(), lastError().message());
    return bytes;
}

void writeFile(const fs::path& path, std::string_view bytes) {
    ReplacementFile file(path);
    file.write(bytes);
    file.commit();
}

void requireWritable(const fs::path& path) {
    ReplacementFile(path).write("?"); // An empty write would succeed on a full disk.
}

bool isSameFile(const fs::path& first, const fs::path& second) {
    std::error_code ignored;
    return fs::equivalent(first, second, ignored) || resolvePath(first) == resolvePath(second);
}

std::filesystem::path findUnusedFileName(const std::string& stem, const std::string& extension) {
    std::filesystem::path path;
    std::error_code unreadable;
    for (int number = 1; path.empty() || std::filesystem::exists(path, unreadable); ++number)
        path = fmt::format("{}-{:03}{}", stem, number, extension);
    return path;
}

std::string getLowercaseExtension(const fs::path& path) {
    std::string extension = path.extension().string();
    std::ranges::transform(extension, extension.begin(), [](unsigned char c) { return std::tolower(c); });
    return extension;
}

} // namespace myriad
