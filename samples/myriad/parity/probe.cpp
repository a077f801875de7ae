#include "parity/probe.h"

#include "spirv.h"

#include <myriad/shaders/lighting/clipmap/types.h>

namespace myriad::parity {

std::vector<ProbeResult> probeClipmap(rhi::Device& device, const rhi::Bindings& clipmap,
                                      std::span<const dvec3> positions) {
    struct ProbeOutput {
        vec3 cellCorner;
        float cellEdge;
        vec3 illuminance;
        uint32_t count;
        std::array<uint32_t, gpu::kMaxListLength + 1> references;
    };
    std::vector<vec4> padded;
    for (const dvec3& position : positions)
        padded.emplace_back(position, 1);
    const rhi::Buffer input = device.createBuffer("probed positions", padded);
    const rhi::Buffer output = device.createBuffer({"probed lists", positions.size() * sizeof(ProbeOutput)});
    device.commands().dispatch(device.createPipeline({.compute = &spirv::probe_comp}),
                               clipmap + rhi::Bindings{{"Positions", input}, {"Results", output}},
                               static_cast<uint32_t>(positions.size()));

    std::vector<ProbeResult> results;
    for (const ProbeOutput& actual : device.read<ProbeOutput>(output, positions.size())) {
        ProbeResult& result = results.emplace_back(ProbeResult{
            .cell = {actual.cellCorner, actual.cellCorner + actual.cellEdge}, .illuminance = actual.illuminance});
        for (const uint32_t reference : std::span(actual.references).first(actual.count & gpu::kMaxListLength))
            result.lights.insert(reference);
    }
    return results;
}

} // namespace myriad::parity
