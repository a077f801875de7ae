#pragma once

#include <myriad/core/math.h>
#include <myriad/scene/defect_log.h>

#include <cstdint>
#include <istream>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// A PLY file is a text header, then one table for each element that the header declares. A property is a column.
namespace myriad::ply {

enum class Format { Ascii, LittleEndian, BigEndian };
enum class Type { Int8, Uint8, Int16, Uint16, Int32, Uint32, Float32, Float64 };

/// Calls `work` with a zero of the C++ type that stands for `type`.
template <class Work>
auto dispatchOnType(Type type, const Work& work) {
    switch (type) {
    case Type::Int8: return work(std::int8_t{0});
    case Type::Uint8: return work(std::uint8_t{0});
    case Type::Int16: return work(std::int16_t{0});
    case Type::Uint16: return work(std::uint16_t{0});
    case Type::Int32: return work(std::int32_t{0});
    case Type::Uint32: return work(std::uint32_t{0});
    case Type::Float32: return work(0.0F);
    default: return work(0.0);
    }
}

constexpr bool isInteger(Type type) {
    return type != Type::Float32 && type != Type::Float64;
}

struct Property {
    std::string name;
    Type type = Type::Float32;
    std::optional<Type> lengthType; ///< Only a list has one.
};

struct Element {
    std::string name;
    size_t count = 0;
    std::vector<Property> properties;

    /// The column of the property of this name, if it is of that kind.
    std::optional<size_t> findScalar(std::string_view property) const;
    std::optional<size_t> findList(std::string_view property) const;
};

struct Header {
    Format format = Format::Ascii;
    std::vector<Element> elements;
    std::vector<std::string> textureFiles; ///< From the "comment TextureFile NAME" lines.
    DefectLog defects;
    size_t lineCount = 0;

    /// Throws Error if there is none.
    const Element& vertices() const;
};

/// Leaves the stream at the first byte of the first table. Throws Error.
Header readHeader(std::istream& stream);

} // namespace myriad::ply
