#include "command_line/values.h"

#include <myriad/core/image_file.h>

#include <charconv>

namespace myriad::app {
namespace {

/// Splits `text` at `separator`, ignoring a trailing one.
std::vector<std::string> splitAt(const std::string& text, char separator) {
    std::vector<std::string> parts(1);
    for (const char c : text) {
        if (c == separator)
            parts.emplace_back();
        else
            parts.back() += c;
    }
    if (text.ends_with(separator))
        parts.pop_back();
    return parts;
}

} // namespace

double parseNumber(std::string_view text, double minimum, double maximum) {
    double value = 0;
    text.remove_prefix(text.starts_with('+') ? 1 : 0);
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
    if (error != std::errc() || end != text.end() || !(value >= minimum && value <= maximum))
        throw ParseError(fmt::format("a number from {:.10g} to {:.10g}", minimum, maximum));
    return value;
}

uint32_t parseCount(std::string_view text, uint32_t minimum, uint32_t maximum) {
    const char suffix = text.empty() ? '\0' : static_cast<char>(std::tolower(static_cast<unsigned char>(text.back())));
    const double unit = suffix == 'k' ? 1e3 : (suffix == 'm' ? 1e6 : 1);
    try {
        const double value = parseNumber(text.substr(0, text.size() - (unit > 1 ? 1 : 0))) * unit;
        if (std::abs(value - std::round(value)) < 1e-6 && std::round(value) >= minimum && std::round(value) <= maximum)
            return static_cast<uint32_t>(std::round(value));
    } catch (const ParseError&) {
    }
    throw ParseError(fmt::format("a whole number from {} to {}", minimum, maximum));
}

dvec3 parseTriple(const std::string& text, double minimum) {
    const std::vector<std::string> parts = splitAt(text, ',');
    if (parts.size() != 3)
        throw ParseError("three comma-separated numbers");
    return {parseNumber(parts[0], minimum), parseNumber(parts[1], minimum), parseNumber(parts[2], minimum)};
}

std::vector<Pose> parsePoses(const std::string& text) {
    std::vector<Pose> poses;
    for (const std::string& pose : splitAt(text, '/')) {
        const std::vector<std::string> points = splitAt(pose, ':');
        if (points.size() == 2)
            poses.push_back({parseTriple(points[0]), parseTriple(points[1])});
        if (points.size() != 2 || poses.back().eye == poses.back().target)
            throw ParseError("an eye position and a distinct target, such as 0,2,5:0,1,0, with a / between poses");
    }
    return poses;
}

uvec2 parseSize(const std::string& text) {
    const size_t separator = text.find_first_of("xX");
    if (separator == std::string::npos)
        throw ParseError("a size such as 1920x1080");
    return {parseCount(text.substr(0, separator), 1, kMaxImageSide),
            parseCount(text.substr(separator + 1), 1, kMaxImageSide)};
}

} // namespace myriad::app
