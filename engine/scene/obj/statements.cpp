#include <myriad/scene/obj/statements.h>

#include <myriad/core/error.h>
#include <myriad/scene/text.h>

#include <algorithm>
#include <string>

namespace myriad::obj {

std::string_view Statement::values() const {
    size_t commentStart = rest.find('#');
    while (commentStart != std::string_view::npos && commentStart >= 2 &&
           startsWithMsvcNonFinite(rest.substr(commentStart - 2)))
        commentStart = rest.find('#', commentStart + 1);
    return trimBlanks(rest.substr(0, commentStart));
}

void forEachStatement(std::string_view text, const std::function<void(const Statement&)>& take) {
    rejectWideEncoding(text);
    std::string joined;
    for (size_t number = 1; !text.empty(); ++number) {
        while (text.starts_with(kByteOrderMark)) // Concatenated files have one at the start of each part.
            text.remove_prefix(kByteOrderMark.size());
        std::string_view line = trimBlanks(takeLine(text));
        if (line.ends_with('\\') && !line.starts_with('#')) {
            joined.append(line, 0, line.size() - 1).push_back(' ');
            if (!text.empty())
                continue;
            line = {};
        }
        if (!joined.empty())
            line = joined.append(line);
        try {
            if (const std::string_view keyword = takeWord(line); !keyword.empty() && !keyword.starts_with('#'))
                take({.keyword = keyword, .rest = trimBlanks(line), .lineNumber = number});
        } catch (const Error& error) {
            throw Error("line {}: {}", number, error.what());
        }
        joined.clear();
    }
}

size_t countWords(std::string_view text) {
    size_t count = 0;
    while (!takeWord(text).empty())
        ++count;
    return count;
}

} // namespace myriad::obj
