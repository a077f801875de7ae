#pragma once

#include <myriad/scene/ply/header.h>
#include <myriad/scene/staged_progress.h>

#include <filesystem>
#include <fstream>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace myriad::ply {

/// One row of a table, by column. A double holds every PLY type exactly.
struct Row {
    std::vector<double> scalars;
    std::vector<std::vector<double>> lists;
    size_t index = 0; ///< Within its table.
};

/// Streams a file's rows, one at a time. Its Errors name the line and row, but not the file.
class Reader {
public:
    /// Reads the header alone.
    explicit Reader(const std::filesystem::path& path);

    const Header& header() const { return header_; }

    /// Throws Error if the file is too small for its element counts. Afterwards, the counts are safe to use for
    /// allocation.
    void validateRowCounts() const;

    /// Reading will report the fraction of the file that it has passed.
    void reportTo(StagedProgress& progress) { progress_ = &progress; }

    /// Calls `take` with each row of `element`, and skips the tables before it. Elements must be read in the header's
    /// order. An Error from `take` is rethrown with the row's location.
    void read(const Element& element, const std::function<void(const Row&)>& take);

private:
    void readTable(const Element& element, const std::function<void(const Row&)>& take);
    void readTextRow(const Element& element, Row& row);
    double readBinary(Type type);
    void refill(size_t neededBytes);

    std::ifstream stream_;
    Header header_;
    StagedProgress* progress_ = nullptr;
    size_t fileBytes_ = 0;
    size_t bodyBytes_ = 0;
    size_t nextElement_ = 0;
    size_t lineNumber_ = 0;
    std::string buffer_;      ///< Text up to the next LF, or a block of binary data.
    std::string_view unread_; ///< The end of buffer_.
};

} // namespace myriad::ply
