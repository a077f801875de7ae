#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string_view>
#include <utility>

namespace myriad {

/// The exception for a failure caused by a file, a device or a limit. Its message is one line that names the file or
/// resource and gives the cause.
class Error : public std::runtime_error {
public:
    template <class... Args>
    explicit Error(fmt::format_string<Args...> format, Args&&... args)
        : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// The Error for a failed allocation on the GPU or in its driver. A smaller workload may still fit.
class OutOfMemory : public Error {
public:
    using Error::Error;
};

[[noreturn]] void failAssertion(std::string_view message, const char* file, int line);

} // namespace myriad

/// Aborts if `condition` is false, in release builds too. It reports API misuse. The remaining arguments are a format
/// string and its values.
#define MYRIAD_ASSERT(condition, ...)                                                                                  \
    ((condition) ? void() : ::myriad::failAssertion(::fmt::format(__VA_ARGS__), __FILE__, __LINE__))
