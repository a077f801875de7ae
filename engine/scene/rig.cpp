#include <myriad/scene/rig.h>

#include <algorithm>

namespace myriad {
namespace {

template <class T>
std::optional<uint32_t> findByName(const std::vector<T>& elements, std::string_view name) {
    const auto match = std::ranges::find(elements, name, &T::name);
    return match == elements.end() ? std::nullopt : std::optional(static_cast<uint32_t>(match - elements.begin()));
}

} // namespace

std::optional<uint32_t> Rig::findNode(std::string_view name) const {
    return findByName(nodes, name);
}

std::optional<uint32_t> Rig::findClip(std::string_view name) const {
    return findByName(clips, name);
}

} // namespace myriad
