#include <myriad/scene/text.h>

#include <myriad/core/error.h>

#include <algorithm>
#include <charconv>
#include <limits>
#include <system_error>

namespace myriad {

std::string_view takeLine(std::string_view& text) {
    const std::string_view line(text.begin(),
                                std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<size_t>(text.size(), 1));
    return line;
}

std::string_view trimBlanks(std::string_view text) {
    while (!text.empty() && isBlank(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && isBlank(text.back()))
        text.remove_suffix(1);
    return text;
}

bool equalsIgnoringCase(std::string_view first, std::string_view second) {
    const auto toLower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : +c; };
    return std::ranges::equal(first, second, {}, toLower, toLower);
}

bool startsWithMsvcNonFinite(std::string_view text) {
    return text.starts_with("1.#IN") || text.starts_with("1.#QNAN") || text.starts_with("1.#SNAN");
}

std::optional<double> parseReal(std::string_view word) {
    using Limits = std::numeric_limits<double>;
    if (word.starts_with('+'))
        word.remove_prefix(1);
    double value = 0;
    const auto [end, error] = std::from_chars(word.begin(), word.end(), value);
    if (error == std::errc::invalid_argument || end != word.end()) {
        const bool isNonFinite = startsWithMsvcNonFinite(word.substr(word.starts_with('-') ? 1 : 0));
        return isNonFinite ? std::optional(Limits::quiet_NaN()) : std::nullopt;
    }
    if (error == std::errc::result_out_of_range) {
        const bool hasNegativeExponent = word.find('-', 1) != std::string_view::npos;
        return hasNegativeExponent ? 0 : Limits::infinity();
    }
    return value;
}

void rejectWideEncoding(std::string_view prefix) {
    using namespace std::string_view_literals;
    const bool hasByteOrderMark =
        prefix.starts_with("\xFF\xFE") || prefix.starts_with("\xFE\xFF") || prefix.starts_with("\0\0\xFE\xFF"sv);
    const auto isWideAscii = [&](size_t offset) { return (prefix[offset] == '\0') != (prefix[offset + 1] == '\0'); };
    if (hasByteOrderMark || (prefix.size() >= 4 && isWideAscii(0) && isWideAscii(2)))
        throw Error("line 1: the text encoding is UTF-16 or UTF-32: save the file as UTF-8");
}

} // namespace myriad
