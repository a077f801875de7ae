#include <myriad/core/aliases.h>

#include <numeric>

namespace myriad {

// Vose's construction: each item below the mean weight fills the rest of its entry from an item above the mean.
std::vector<Alias> makeAliases(std::span<const double> weights) {
    const double mean = std::accumulate(weights.begin(), weights.end(), 0.0) / static_cast<double>(weights.size());
    std::vector<Alias> aliases;
    aliases.reserve(weights.size());
    std::vector<uint32_t> under;
    std::vector<uint32_t> over;
    for (uint32_t i = 0; i < weights.size(); ++i) {
        aliases.push_back({mean > 0 ? weights[i] / mean : 1, i});
        (aliases[i].keepProbability < 1 ? under : over).push_back(i);
    }
    while (!under.empty() && !over.empty()) {
        Alias& underfull = aliases[under.back()];
        under.pop_back();
        underfull.other = over.back();
        double& remaining = aliases[underfull.other].keepProbability;
        remaining -= 1 - underfull.keepProbability;
        if (remaining < 1) {
            over.pop_back();
            under.push_back(underfull.other);
        }
    }
    return aliases;
}

} // namespace myriad
