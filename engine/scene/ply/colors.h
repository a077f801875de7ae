#pragma once

#include <myriad/scene/ply/columns.h>

#include <optional>
#include <vector>

namespace myriad::ply {

/// The color properties of an element, under any of the names that docs/scenes.md lists.
class ColorColumns {
public:
    enum class Format {
        None,
        Float,
        Integer,          ///< sRGB.
        Packed,           ///< sRGB, as 0xAARRGGBB in one integer.
        SphericalHarmonic ///< The degree-0 coefficients of a Gaussian splat, which encode sRGB.
    };

    /// Throws Error if the element has only some of `red green blue`.
    explicit ColorColumns(const Element& element);

    Format getFormat() const { return format_; }
    bool hasColors() const { return format_ != Format::None; }

    /// Returns floats unchanged, the other formats as linear values, and white for Format::None. A non-finite input
    /// gives a non-finite result.
    vec3 readColor(const Row& row) const;

private:
    vec3 decodeIntegers(const dvec3& color) const;

    Format format_ = Format::None;
    std::optional<VectorColumns> columns_;
    size_t packedColumn_ = 0;
    std::vector<float> linearFromInteger_;
};

} // namespace myriad::ply
