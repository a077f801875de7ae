#include <myriad/scene/ply/columns.h>

#include <myriad/core/error.h>

#include <algorithm>

namespace myriad::ply {

std::optional<VectorColumns> VectorColumns::find(const Element& element, const Names& names) {
    if (std::ranges::none_of(names, [&](std::string_view name) { return element.findScalar(name).has_value(); }))
        return std::nullopt;
    VectorColumns match;
    for (size_t i = 0; i < names.size(); ++i) {
        const std::optional<size_t> column = element.findScalar(names[i]);
        if (!column)
            throw Error("{}, {} and {} go together, and {} is missing", names[0], names[1], names[2], names[i]);
        match.columns_[i] = *column;
    }
    return match;
}

VectorColumns VectorColumns::requirePositions(const Element& element) {
    if (const std::optional<VectorColumns> match = find(element, {"x", "y", "z"}))
        return *match;
    throw Error("the {} element has no x, y and z", element.name);
}

} // namespace myriad::ply
