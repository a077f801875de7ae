#pragma once

#include <myriad/rhi/barriers.h>
#include <myriad/rhi/timers.h>

#include <map>

namespace myriad::rhi {

/// What a Device and its Commands share.
struct DeviceState {
    explicit DeviceState(OpenedDevice device)
        : info(std::move(device.info)), backend(std::move(device.backend)), barriers(*backend),
          timers(*backend, info.kind) {}

    /// Returns the backend for any command but a draw, and acquires the GPU from the host if necessary.
    Backend& acquireBackend() {
        MYRIAD_ASSERT(!inPass, "only draws may come between beginPass and endPass");
        if (std::exchange(isReleasedToHost, false))
            backend->takeOver();
        return *backend;
    }

    /// Returns the backend, after recording the barrier that a copy to or from `resource` needs.
    Backend& beginTransfer(Resource& resource, bool writes) {
        acquireBackend();
        barriers.use(resource, kTransfer, writes);
        barriers.beforeCommand();
        return *backend;
    }

    DeviceInfo info;
    std::unique_ptr<Backend> backend;
    Barriers barriers;
    Timers timers;
    bool inPass = false;
    bool passCanBlend = false;
    const PipelineObject* lastDrawn = nullptr; ///< The last pipeline drawn in this pass, with `lastBindings`.
    Bindings lastBindings;
    bool overlapsNextDispatch = false;
    bool isValidated = false;
    bool hasWindow = false;
    bool isReleasedToHost = false;

    /// Compiling is slow, so a pipeline is kept until the device closes. The hash is of its shaders' words.
    std::multimap<size_t, std::unique_ptr<Object<PipelineDesc>>> pipelines;
    Sampler fetchSampler; ///< For a texture that is bound without one.
    Pipeline fillBuffer;  ///< ES can neither clear a buffer nor read back most formats, so shaders do both.
    Pipeline readTexture;
};

} // namespace myriad::rhi
