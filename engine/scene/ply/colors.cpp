#include <myriad/scene/ply/colors.h>

#include <myriad/scene/finite.h>
#include <myriad/scene/text.h>

#include <glm/gtc/color_space.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <string>

namespace myriad::ply {
namespace {

using Names = VectorColumns::Names;

/// Requires all three names, since one alone can mean something else: `r` is also a radius.
std::optional<VectorColumns> findAllIgnoringCase(const Element& element, const std::array<std::string, 3>& names) {
    Names actualNames;
    for (size_t i = 0; i < names.size(); ++i) {
        const auto property = std::ranges::find_if(element.properties, [&](const Property& candidate) {
            return !candidate.lengthType && equalsIgnoringCase(candidate.name, names[i]);
        });
        if (property == element.properties.end())
            return std::nullopt;
        actualNames[i] = property->name;
    }
    return VectorColumns::find(element, actualNames);
}

std::optional<VectorColumns> findRgbColumns(const Element& element) {
    for (const std::string prefix : {"", "diffuse_", "color_", "scalar_"}) {
        if (auto columns = findAllIgnoringCase(element, {prefix + "red", prefix + "green", prefix + "blue"}))
            return columns;
        if (auto columns = findAllIgnoringCase(element, {prefix + "r", prefix + "g", prefix + "b"}))
            return columns;
    }
    return VectorColumns::find(element, {"red", "green", "blue"}); // Reports an incomplete set.
}

std::optional<size_t> findPackedColumn(const Element& element) {
    for (const char* name : {"rgb", "rgba"})
        if (const std::optional<size_t> column = element.findScalar(name))
            if (const Type type = element.properties[*column].type; type == Type::Int32 || type == Type::Uint32)
                return column;
    return std::nullopt;
}

/// Returns the linear value of each sRGB integer from 0 to `maxValue`.
std::vector<float> buildSrgbTable(int maxValue) {
    std::vector<float> table(maxValue + 1);
    for (int value = 0; value <= maxValue; ++value)
        table[value] = vec3(glm::convertSRGBToLinear(dvec3(value) / static_cast<double>(maxValue))).x;
    return table;
}

} // namespace

ColorColumns::ColorColumns(const Element& element) : columns_(findRgbColumns(element)) {
    if (columns_) {
        const Type type = element.properties[columns_->first()].type;
        format_ = isInteger(type) ? Format::Integer : Format::Float;
        if (isInteger(type)) // Programs that declare colors as int store bytes in them.
            linearFromInteger_ = buildSrgbTable(type == Type::Uint16 ? 65535 : 255);
    } else if (const std::optional<size_t> column = findPackedColumn(element)) {
        format_ = Format::Packed;
        packedColumn_ = *column;
        linearFromInteger_ = buildSrgbTable(255);
    } else {
        columns_ = findAllIgnoringCase(element, {"f_dc_0", "f_dc_1", "f_dc_2"});
        format_ = columns_ ? Format::SphericalHarmonic : Format::None;
    }
}

vec3 ColorColumns::readColor(const Row& row) const {
    if (format_ == Format::None)
        return vec3(1);
    const dvec3 values = format_ == Format::Packed ? dvec3(row.scalars[packedColumn_]) : columns_->in(row);
    if (format_ == Format::Float || !isFinite(values))
        return values;
    if (format_ == Format::Integer)
        return decodeIntegers(values);
    if (format_ == Format::Packed) {
        const auto bits = static_cast<uint32_t>(static_cast<std::int64_t>(values.x));
        return decodeIntegers(uvec3(bits >> 16U, bits >> 8U, bits) & 255U);
    }
    const double degreeZeroBasis = 0.5 / std::sqrt(kPi);
    return glm::convertSRGBToLinear(glm::clamp(0.5 + degreeZeroBasis * values, 0.0, 1.0));
}

vec3 ColorColumns::decodeIntegers(const dvec3& color) const {
    const uvec3 indices = glm::clamp(color, 0.0, static_cast<double>(linearFromInteger_.size() - 1));
    return {linearFromInteger_[indices.r], linearFromInteger_[indices.g], linearFromInteger_[indices.b]};
}

} // namespace myriad::ply
