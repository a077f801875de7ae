#include <myriad/core/temporary_path.h>

#include <myriad/core/error.h>

#include <mutex>
#include <random>
#include <set>

namespace myriad {
namespace {

struct TemporaryPathRegistry {
    std::mutex mutex;
    std::set<std::filesystem::path> paths;
};

/// It is never destroyed, since a signal can arrive while the process exits.
TemporaryPathRegistry& getRegistry() {
    static auto* const registry = new TemporaryPathRegistry;
    return *registry;
}

/// It removes a symbolic link, and not its target.
void removeRecursively(const std::filesystem::path& path) {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
}

} // namespace

TemporaryPath::TemporaryPath(const std::filesystem::path& directory,
                             const std::function<void(const std::filesystem::path&)>& create) {
    std::random_device rng;
    path_ = directory / fmt::format(".myriad-{:08x}{:08x}", rng(), rng());
    const std::scoped_lock lock(getRegistry().mutex);
    try {
        create(path_);
    } catch (...) {
        removeRecursively(path_);
        throw;
    }
    getRegistry().paths.insert(path_);
}

TemporaryPath::~TemporaryPath() {
    const std::scoped_lock lock(getRegistry().mutex);
    removeRecursively(path_);
    getRegistry().paths.erase(path_);
}

void removeTemporaryPaths() {
    getRegistry().mutex.lock();
    for (const std::filesystem::path& path : getRegistry().paths)
        removeRecursively(path);
}

} // namespace myriad
