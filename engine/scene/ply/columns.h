#pragma once

#include <myriad/scene/ply/reader.h>

#include <array>
#include <optional>
#include <string_view>

// The groups of properties that lights and meshes share.
namespace myriad::ply {

/// Three properties that make a vector.
class VectorColumns {
public:
    using Names = std::array<std::string_view, 3>;

    /// Nothing where the element has none of the names. Throws Error where it has only some.
    static std::optional<VectorColumns> find(const Element& element, const Names& names);

    /// `x y z`. Throws Error where they are missing.
    static VectorColumns requirePositions(const Element& element);

    dvec3 in(const Row& row) const {
        return {row.scalars[columns_[0]], row.scalars[columns_[1]], row.scalars[columns_[2]]};
    }
    size_t first() const { return columns_[0]; }

private:
    std::array<size_t, 3> columns_{};
};

} // namespace myriad::ply
