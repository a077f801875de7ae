#pragma once

namespace myriad::platform {

enum class SystemLibrary { Vulkan, Egl, Glfw };

using Function = void (*)();

/// Finds a function in a library that is opened on first use and stays open. Throws Error without either.
Function loadSystemFunction(SystemLibrary library, const char* name);

} // namespace myriad::platform

/// A function that a header declares, found at run time so that nothing links its library.
#define MYRIAD_SYSTEM_FUNCTION(library, name)                                                                          \
    reinterpret_cast<decltype(&(name))>(                                                                               \
        ::myriad::platform::loadSystemFunction(::myriad::platform::SystemLibrary::library, #name))
