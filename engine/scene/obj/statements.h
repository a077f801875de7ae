#pragma once

#include <functional>
#include <string_view>

// The syntax that OBJ and MTL files share.
namespace myriad::obj {

struct Statement {
    std::string_view keyword;
    std::string_view rest; ///< Trimmed. A name can hold a "#", so a comment at its end is still there.
    size_t lineNumber = 0;

    /// The rest, without a comment.
    std::string_view values() const;
};

/// Calls `take` with each line that is neither blank nor a comment. A line that ends in a backslash continues in the
/// next. An Error from `take` is rethrown with the line number.
void forEachStatement(std::string_view text, const std::function<void(const Statement&)>& take);

size_t countWords(std::string_view text);

} // namespace myriad::obj
