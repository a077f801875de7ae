#pragma once

#include <algorithm>
#include <optional>
#include <string_view>

// Tokenization for the text formats: OBJ, MTL and PLY.
namespace myriad {

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

inline constexpr auto isBlank = [](char c) { return c == ' ' || c == '\t' || c == '\r'; };

/// Removes the first word from a line and returns it. It is empty once the line is used up.
inline std::string_view takeWord(std::string_view& line) {
    const char* first = std::ranges::find_if_not(line, isBlank);
    const char* last = std::find_if(first, line.end(), isBlank);
    line = {last, line.end()};
    return {first, last};
}

/// Removes the first line and its terminator (LF, CRLF or CR) from `text`, and returns the line.
std::string_view takeLine(std::string_view& text);

std::string_view trimBlanks(std::string_view text);

/// Compares ASCII letters case-insensitively.
bool equalsIgnoringCase(std::string_view first, std::string_view second);

/// Whether `text` starts with the Microsoft C runtime's notation for NaN or infinity, such as "1.#QNAN" or "1.#INF".
bool startsWithMsvcNonFinite(std::string_view text);

/// Parses all of `word` as a decimal number, NaN or infinity. Overflow gives infinity and underflow gives 0.
std::optional<double> parseReal(std::string_view word);

/// Throws Error if `prefix`, the first four or more bytes of a file, is UTF-16 or UTF-32 text.
void rejectWideEncoding(std::string_view prefix);

} // namespace myriad
