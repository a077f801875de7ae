#pragma once

#include <myriad/rhi/gl/context.h>

namespace myriad::rhi::gl {

/// The uniform binding that stands in for push constants.
inline constexpr GLuint kPushUnit = profile::kUniformBuffers;

/// One module as GLSL, with each resource at its slot's unit.
std::string translate(const Program& program, const Program::Module& module, const Dialect& dialect);

} // namespace myriad::rhi::gl
