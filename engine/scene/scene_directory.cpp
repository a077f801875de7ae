#include <myriad/scene/scene_directory.h>

#include <myriad/core/error.h>

#include <algorithm>
#include <system_error>
#include <utility>

namespace myriad {

namespace fs = std::filesystem;

SceneDirectory::SceneDirectory(const fs::path& sceneFile, std::span<const fs::path> allowedFolders,
                               FileCallback onResolve)
    : path_(sceneFile.parent_path()), onResolve_(std::move(onResolve)) {
    std::error_code error;
    if (fs::path own = fs::canonical(path_ / ".", error); !error) // Otherwise reading the scene file reports the error.
        roots_.push_back(std::move(own));
    for (const fs::path& directory : allowedFolders) {
        roots_.push_back(fs::canonical(directory, error));
        if (error)
            throw Error("the allowed directory {}: {}", directory.string(), error.message());
    }
}

bool SceneDirectory::isAllowed(const fs::path& path) const {
    std::error_code error;
    const fs::path real = fs::canonical(path, error);
    return !error && isUnderAnyRoot(real);
}

fs::path SceneDirectory::resolveAllowed(const fs::path& file) const {
    std::error_code error;
    std::error_code ignored;
    fs::path real = fs::canonical(file, error);
    // A missing file is checked by its weakly canonical path, so that the message reveals nothing about files outside.
    if (error)
        real = fs::weakly_canonical(fs::absolute(file, ignored), ignored);
    if (!real.empty() && !isUnderAnyRoot(real))
        throw Error("{}: it lies outside the scene's directory: allow its own with --allow-folder "
                    "(LoadOptions::allowedFolders)",
                    file.string());
    if (error)
        throw Error("{}: cannot read: {}", file.string(), error.message());
    if (onResolve_)
        onResolve_(real);
    return real;
}

bool SceneDirectory::isUnderAnyRoot(const fs::path& real) const {
    return std::ranges::any_of(roots_, [&](const fs::path& root) {
        return std::mismatch(root.begin(), root.end(), real.begin(), real.end()).first == root.end();
    });
}

} // namespace myriad
