#pragma once

#include <myriad/core/math.h>

#include <span>
#include <vector>

namespace myriad {

/// An entry of an alias table (Walker 1977), which samples an item by weight in constant time: choose an entry
/// uniformly, then return its own item with probability `keepProbability`, and otherwise the item `other`.
struct Alias {
    double keepProbability;
    uint32_t other;
};

/// Returns one entry per element of `weights`. If all weights are 0, the distribution is uniform.
std::vector<Alias> makeAliases(std::span<const double> weights);

} // namespace myriad
