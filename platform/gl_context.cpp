#include <myriad/platform/gl_context.h>

#include <array>
#include <utility>

namespace myriad::platform {
namespace {

thread_local GlContext* currentContext = nullptr;

} // namespace

std::span<const int> GlRequest::versions() const {
    // The last of each is too old, and is only made to name its device.
    static constexpr std::array kGl{46, 45, 44, 43, 42, 33};
    static constexpr std::array kEs{32, 31, 30};
    return es ? std::span<const int>(kEs).subspan(oldest ? 1 : 0) : std::span<const int>(kGl).subspan(oldest ? 3 : 0);
}

void GlContext::makeCurrent() {
    if (currentContext == this)
        return;
    releaseAny();
    setCurrent(true);
    currentContext = this;
}

void GlContext::releaseAny() {
    if (currentContext)
        std::exchange(currentContext, nullptr)->setCurrent(false);
}

void GlContext::releaseIfCurrent() const {
    if (currentContext == this)
        releaseAny();
}

} // namespace myriad::platform
