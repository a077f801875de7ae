#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <vector>

namespace myriad {

/// The directory of a scene file, which controls access to the files that the scene references. A file is allowed if
/// its canonical path, with links and ".." resolved, is under this directory or under one that the user allows.
class SceneDirectory {
public:
    using FileCallback = std::function<void(const std::filesystem::path&)>;

    /// `onResolve` receives each path that `resolveAllowed` returns. Throws Error if one of `allowedFolders` does not
    /// exist.
    SceneDirectory(const std::filesystem::path& sceneFile, std::span<const std::filesystem::path> allowedFolders,
                   FileCallback onResolve = {});

    /// Returns the directory as the user wrote it. Names in the scene file are relative to it.
    const std::filesystem::path& path() const { return path_; }

    /// Returns whether the file or directory `path` exists and is allowed.
    bool isAllowed(const std::filesystem::path& path) const;

    /// Returns the canonical path of `file`. Throws Error unless it is allowed.
    std::filesystem::path resolveAllowed(const std::filesystem::path& file) const;

private:
    bool isUnderAnyRoot(const std::filesystem::path& real) const;

    std::filesystem::path path_;
    FileCallback onResolve_;
    std::vector<std::filesystem::path> roots_; ///< Canonical paths.
};

} // namespace myriad
