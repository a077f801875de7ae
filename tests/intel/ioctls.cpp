// Preloaded before Mesa's stub. It answers the one request of Vulkan's that the stub does not know, and with
// MYRIAD_HANG_AFTER=N it fails each submission after the Nth, as the kernel does once it has reset a hung GPU. It also
// counts the GPU memory that the driver has allocated.
#include <dlfcn.h>
#include <libdrm/i915_drm.h>

#include <atomic>
#include <cerrno>
#include <cstdarg>
#include <cstdlib>
#include <map>
#include <mutex>

namespace {

bool hasHung(bool submits) {
    static std::atomic<long> submissions = 0;
    const char* limit = std::getenv("MYRIAD_HANG_AFTER");
    return limit && (submissions += submits) > std::strtol(limit, nullptr, 10);
}

struct BufferObject {
    size_t size = 0;
    bool isPurgeable = false; ///< It is in the driver's cache, from which the kernel may take it.
};

struct BufferObjects {
    std::mutex mutex;
    std::map<std::pair<int, uint32_t>, BufferObject> byFileAndHandle;
};

/// It is never destroyed, since drivers free memory while the process exits.
BufferObjects& getBufferObjects() {
    static auto* const objects = new BufferObjects;
    return *objects;
}

/// `data` holds the result of `request`.
void trackBufferObjects(int file, unsigned long request, void* data) {
    const std::scoped_lock lock(getBufferObjects().mutex);
    auto& objects = getBufferObjects().byFileAndHandle;
    if (request == DRM_IOCTL_I915_GEM_CREATE) {
        const auto& created = *static_cast<drm_i915_gem_create*>(data);
        objects[{file, created.handle}] = {created.size};
    } else if (request == DRM_IOCTL_I915_GEM_CREATE_EXT) {
        const auto& created = *static_cast<drm_i915_gem_create_ext*>(data);
        objects[{file, created.handle}] = {created.size};
    } else if (request == DRM_IOCTL_I915_GEM_MADVISE) {
        const auto& advice = *static_cast<drm_i915_gem_madvise*>(data);
        objects[{file, advice.handle}].isPurgeable = advice.madv == I915_MADV_DONTNEED;
    } else if (request == DRM_IOCTL_GEM_CLOSE) {
        objects.erase({file, static_cast<drm_gem_close*>(data)->handle});
    }
}

} // namespace

extern "C" size_t getAllocatedGpuBytes() {
    const std::scoped_lock lock(getBufferObjects().mutex);
    size_t bytes = 0;
    for (const auto& [key, object] : getBufferObjects().byFileAndHandle)
        bytes += object.isPurgeable ? 0 : object.size;
    return bytes;
}

extern "C" int ioctl(int file, unsigned long request,
                     ...) { // NOLINT(readability-inconsistent-declaration-parameter-name)
    va_list arguments;
    va_start(arguments, request);
    void* data = va_arg(arguments, void*);
    va_end(arguments);

    const bool submits = request == DRM_IOCTL_I915_GEM_EXECBUFFER2 || request == DRM_IOCTL_I915_GEM_EXECBUFFER2_WR;
    if (request == DRM_IOCTL_SYNCOBJ_RESET)
        return 0;
    if (hasHung(submits) && submits) {
        errno = EIO;
        return -1;
    }
    if (hasHung(false) && request == DRM_IOCTL_I915_GET_RESET_STATS) {
        static_cast<drm_i915_reset_stats*>(data)->batch_active = 1;
        return 0;
    }
    static const auto next = reinterpret_cast<int (*)(int, unsigned long, ...)>(dlsym(RTLD_NEXT, "ioctl"));
    const int result = next(file, request, data);
    if (result == 0)
        trackBufferObjects(file, request, data);
    return result;
}
