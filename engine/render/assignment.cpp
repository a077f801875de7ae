#include <myriad/render/assignment.h>

#include "spirv.h"

#include <algorithm>

namespace myriad {

AssignmentShaders ClipmapAssignment::shaders() const {
    return {spirv::forward_clipmap_frag, spirv::shade_clipmap_comp, &spirv::sample_clipmap_frag};
}

void ClipmapAssignment::reuse(const View& view, const Marks& marks) {
    if (marks.shadows)
        clipmap_.tracePixelShadows(view, marks);
}

const rhi::Shader* ClipmapAssignment::markShader() const {
    return &spirv::mark_clipmap_frag;
}

BruteAssignment::BruteAssignment(rhi::Device& device, LightPool& lights)
    : LightAssignment(lights), commands_(device.commands()),
      batch_(device.createBuffer({.name = "light batch", .size = sizeof(uvec4)})) {}

AssignmentShaders BruteAssignment::shaders() const {
    return {spirv::forward_brute_frag, spirv::shade_brute_comp};
}

void BruteAssignment::assign(const View& view, const Marks& marks) {
    // A batch must finish well within the GPU timeout of Intel's driver and the loop iteration limit of llvmpipe.
    constexpr size_t kTestsPerBatch = size_t{1} << 28U;
    constexpr size_t kMaxBatchSize = 16384;
    const size_t testsPerLight = marks.shadows ? 64 : 1; // A ray takes many iterations.
    const size_t pixels = size_t{view.size().x} * view.size().y;
    batchSize_ =
        static_cast<uint32_t>(std::max<size_t>(std::min(kTestsPerBatch / pixels, kMaxBatchSize) / testsPerLight, 1));
    lights().flush();
}

uint32_t BruteAssignment::batchCount() const {
    return std::max(divideRoundingUp(lights().activeLimit(), batchSize_), 1U);
}

rhi::Bindings BruteAssignment::prepareBatch(uint32_t batch) {
    commands_.write(batch_, uvec2(batch * batchSize_, std::min((batch + 1) * batchSize_, lights().activeLimit())));
    return lights().bindings() + rhi::Bindings{{"Batch", batch_}};
}

ClusterStats BruteAssignment::measure(const rhi::Texture&) {
    const uint32_t count = lights().count();
    return {.clusters = 1, .references = count, .maxList = count, .lightsPerPixel = static_cast<double>(count)};
}

} // namespace myriad
