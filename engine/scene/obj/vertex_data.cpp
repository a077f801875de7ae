#include <myriad/scene/obj/vertex_data.h>

#include <myriad/scene/attribute_validator.h>
#include <myriad/scene/limits.h>
#include <myriad/scene/local_origin.h>
#include <myriad/scene/text.h>
#include <myriad/scene/vertex_colors.h>

#include <array>
#include <limits>
#include <optional>
#include <string_view>
#include <utility>

namespace myriad::obj {
namespace {

constexpr double kNan = std::numeric_limits<double>::quiet_NaN();

/// decodeFloatColors turns this into white, whatever the range of the other colors.
constexpr vec4 kAbsentColor(std::numeric_limits<float>::quiet_NaN());

/// Removes the first word from `words` and parses it. An absent or malformed number is NaN.
double takeReal(std::string_view& words) {
    return parseReal(takeWord(words)).value_or(kNan);
}

/// A damaged number such as "1.2.3" affects one vertex. Other characters, such as a decimal comma, indicate that the
/// whole file has a different syntax.
bool hasOnlyNumberCharacters(std::string_view word) {
    return word.find_first_not_of("0123456789.+-eE") == std::string_view::npos;
}

} // namespace

void VertexParser::parseStatement(const Statement& statement) {
    const AttributeValidator validator{defects_, "line", statement.lineNumber};
    if (statement.keyword == "v") {
        parsePosition(statement);
    } else if (statement.keyword == "vt") {
        std::string_view words = statement.values();
        const double u = takeReal(words);
        const vec2 uv = validator.sanitizeUv({u, words.empty() ? 0 : takeReal(words)});
        data_.uvs.emplace_back(uv.x, 1 - uv.y);
    } else if (statement.keyword == "vn") {
        std::string_view words = statement.values();
        vec3 normal(0);
        for (int axis = 0; axis < 3; ++axis)
            normal[axis] = static_cast<float>(takeReal(words));
        data_.normals.push_back(validator.sanitizeNormal(normal));
    }
}

void VertexParser::parsePosition(const Statement& statement) {
    std::array<double, 6> numbers{}; // x y z r g b
    size_t count = 0;
    bool isWellFormed = true;
    for (std::string_view words = statement.values(); !words.empty(); ++count) {
        const std::string_view word = takeWord(words);
        const std::optional<double> number = parseReal(word);
        isWellFormed &= number || hasOnlyNumberCharacters(word);
        if (count < numbers.size())
            numbers[count] = number.value_or(kNan);
    }
    if (!isWellFormed || count < 3)
        throw Error("\"{}\" is not a position of three numbers", statement.rest);
    requireAtMost(kMaxTriangles, worldPositions_.size() + 1, "vertices");

    const AttributeValidator validator{defects_, "line", statement.lineNumber};
    const bool isValid = validator.validatePosition(worldPositions_.emplace_back(numbers[0], numbers[1], numbers[2]));
    if (count >= numbers.size()) {
        data_.colors.resize(worldPositions_.size(), kAbsentColor);
        data_.colors.back() = vec4(numbers[3], numbers[4], numbers[5], 1);
        if (isValid)
            validator.validateColor(data_.colors.back());
    }
}

VertexData VertexParser::takeVertexData() {
    const std::vector<dvec3> worldPositions = std::move(worldPositions_);
    data_.origin = computeLocalOrigin(worldPositions);
    data_.positions.reserve(worldPositions.size());
    for (const dvec3& position : worldPositions)
        data_.positions.push_back(convertToLocal(position, data_.origin));
    if (!data_.colors.empty())
        data_.colors.resize(worldPositions.size(), kAbsentColor);
    decodeFloatColors(data_.colors, Encoding::Srgb);
    return std::move(data_);
}

} // namespace myriad::obj
