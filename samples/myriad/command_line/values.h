#pragma once

#include "options.h"

#include <stdexcept>

// Parsers of the text that follows an option.
namespace myriad::app {

/// Thrown by the parsers. Its message describes the expected value.
using ParseError = std::invalid_argument;

inline constexpr double kMaxNumber = 1e15;

double parseNumber(std::string_view text, double minimum = -kMaxNumber, double maximum = kMaxNumber);
/// Parses an integer in [minimum, maximum]. Accepts suffixes, as in 10k and 1.5M.
uint32_t parseCount(std::string_view text, uint32_t minimum, uint32_t maximum);
/// Parses X,Y,Z.
dvec3 parseTriple(const std::string& text, double minimum = -kMaxNumber);
/// Parses a list of the form EYE:TARGET/EYE:TARGET.
std::vector<Pose> parsePoses(const std::string& text);
/// Parses WxH.
uvec2 parseSize(const std::string& text);

} // namespace myriad::app
