#pragma once

#include <myriad/lighting/light_pool.h>

#include <set>

namespace myriad::parity {

/// The result of a shader's clipmap lookup at one position.
struct ProbeResult {
    Bounds cell;
    std::multiset<LightId> lights;
    vec3 illuminance; ///< On a surface that faces up, the fold included.
};

/// `clipmap` is Clipmap::bindings(), and the pool's origin is zero.
std::vector<ProbeResult> probeClipmap(rhi::Device& device, const rhi::Bindings& clipmap,
                                      std::span<const dvec3> positions);

} // namespace myriad::parity
