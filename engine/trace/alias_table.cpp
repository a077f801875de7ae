#include <myriad/trace/alias_table.h>

#include <myriad/core/aliases.h>
#include <myriad/trace/data_texture.h>

#include <algorithm>

namespace myriad {

double computeTotalWeight(std::span<const WeightedItem> items) {
    double total = 0;
    for (const WeightedItem& item : items)
        total += item.weight;
    return total;
}

rhi::Texture createAliasTable(rhi::Device& device, const std::string& name, std::span<const WeightedItem> items) {
    std::vector<double> weights(items.size());
    std::ranges::transform(items, weights.begin(), &WeightedItem::weight);
    std::vector<uvec4> entries;
    for (const Alias& alias : makeAliases(weights))
        entries.emplace_back(std::min(alias.keepProbability * 0x1p32, 0x1p32 - 1), alias.other,
                             items[entries.size()].payload);
    return createDataTexture(device, name, entries);
}

} // namespace myriad
