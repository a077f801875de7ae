#pragma once

#include <filesystem>
#include <functional>

namespace myriad {

/// A file or a directory with a unique name, which the destructor or removeTemporaryPaths removes.
class TemporaryPath {
public:
    /// Calls `create` with a new path in `directory`. `create` makes the file or directory, or throws.
    TemporaryPath(const std::filesystem::path& directory,
                  const std::function<void(const std::filesystem::path&)>& create);
    TemporaryPath(const TemporaryPath&) = delete;
    TemporaryPath& operator=(const TemporaryPath&) = delete;
    ~TemporaryPath();

    const std::filesystem::path& getPath() const { return path_; }

private:
    std::filesystem::path path_;
};

/// Removes every TemporaryPath of the process, and blocks all threads that create or destroy one afterwards. Call it
/// only to end the process, and not from a signal handler.
void removeTemporaryPaths();

} // namespace myriad
