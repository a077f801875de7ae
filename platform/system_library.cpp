#include <myriad/platform/system_library.h>

#include <myriad/core/error.h>

#include <dlfcn.h>

namespace myriad::platform {
namespace {

const char* getLibraryFileName(SystemLibrary library) {
    switch (library) {
    case SystemLibrary::Vulkan: return "libvulkan.so.1";
    case SystemLibrary::Egl: return "libEGL.so.1";
    case SystemLibrary::Glfw: return "libglfw.so.3";
    }
    return "";
}

} // namespace

Function loadSystemFunction(SystemLibrary library, const char* name) {
    void* handle = dlopen(getLibraryFileName(library), RTLD_NOW | RTLD_LOCAL);
    void* function = handle ? dlsym(handle, name) : nullptr;
    if (!function)
        throw Error("{}", dlerror());
    return reinterpret_cast<Function>(function);
}

} // namespace myriad::platform
