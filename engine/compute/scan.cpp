#include <myriad/compute/scan.h>

#include "spirv.h"

#include <myriad/shaders/compute/scan_types.h>

namespace myriad {
namespace {

/// One word per block of the largest buffer that a shader can bind.
constexpr size_t kBlockSumBytes = rhi::profile::kStorageBufferBytes / gpu::kScanBlock;

} // namespace

Scan::Scan(rhi::Device& device)
    : commands_(device.commands()), reduce_(device.createPipeline({.compute = &spirv::scan_reduce_comp})),
      scanBlocks_(device.createPipeline({.compute = &spirv::scan_blocks_comp})),
      blockSums_(device.createBuffer({.name = "block sums", .size = kBlockSumBytes})) {}

void Scan::run(const rhi::Buffer& values, const rhi::Buffer& sums, uint32_t count) {
    MYRIAD_ASSERT(&values != &sums && count * sizeof(uint32_t) <= std::min(values.bytes(), sums.bytes()),
                  "a scan needs two buffers of {} values", count);
    const rhi::Bindings bindings{{"Values", values}, {"BlockSums", blockSums_}, {"Sums", sums}};
    const uint32_t threads = divideRoundingUp(count, gpu::kScanValuesPerThread);
    if (count > gpu::kScanBlock) // The first block reads no block sum.
        commands_.dispatch(reduce_, bindings, threads, count);
    commands_.dispatch(scanBlocks_, bindings, threads, count);
}

} // namespace myriad
