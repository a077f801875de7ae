#pragma once

#include <myriad/rhi/gl/objects.h>

namespace myriad::rhi::gl {

/// Emulates push constants with a ring of uniform buffer ranges. While one half fills, the GPU finishes with the other.
class PushRing {
public:
    static constexpr GLsizeiptr kHalfBytes = GLsizeiptr{1} << 21U;

    explicit PushRing(const Context& context);

    void bind(Bytes push);

private:
    const Context& context_;
    Owned<&GladGLContext::GenBuffers, &GladGLContext::DeleteBuffers> buffer_;
    std::byte* mapped_ = nullptr; ///< Only with buffer storage. NVIDIA drains its pipeline for each glBufferSubData.
    size_t stride_;
    size_t offset_ = 0;
    Fence otherHalf_;
};

} // namespace myriad::rhi::gl
