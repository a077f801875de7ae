#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace myriad::rhi {

/// One GLSL file compiled to SPIR-V. The CMake function myriad_add_shaders generates these.
struct Shader {
    std::string_view name;
    std::span<const std::uint32_t> spirv;
    /// The source for a host's GL program. It is null unless myriad_add_shaders has the GLSL argument.
    const char* glsl = nullptr;
};

} // namespace myriad::rhi
