#include <myriad/lighting/cluster_stats.h>

namespace myriad {

double computeMeanOverPixels(rhi::Device& device, const rhi::Shader& kernel, const rhi::Bindings& bindings,
                             const rhi::Texture& depthBuffer) {
    const uvec2 size = depthBuffer.desc().size;
    const rhi::Buffer rows = device.createBuffer("sums of rows", std::vector(size.y, uvec2(0)));
    device.commands().dispatch(device.createPipeline({.compute = &kernel}),
                               bindings + rhi::Bindings{{"depthBuffer", depthBuffer}, {"Rows", rows}}, uvec3(size, 1));
    dvec2 sum(0);
    for (const uvec2 row : device.read<uvec2>(rows, size.y))
        sum += dvec2(row);
    return sum.x / std::max(sum.y, 1.0);
}

} // namespace myriad
