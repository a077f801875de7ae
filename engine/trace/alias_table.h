#pragma once

#include <myriad/rhi/device.h>

namespace myriad {

struct WeightedItem {
    double weight = 0;
    uvec2 payload{0};
};

/// Creates an alias table (Walker 1977), from which trace/alias_table.glsl samples one of `items` by weight in two
/// lookups. If all weights are 0, sampling is uniform.
rhi::Texture createAliasTable(rhi::Device& device, const std::string& name, std::span<const WeightedItem> items);

double computeTotalWeight(std::span<const WeightedItem> items);

} // namespace myriad
