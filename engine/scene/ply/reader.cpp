#include <myriad/scene/ply/reader.h>

#include <myriad/core/error.h>
#include <myriad/core/file.h>
#include <myriad/scene/text.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>
#include <cmath>
#include <cstring>
#include <limits>
#include <optional>
#include <system_error>

namespace myriad::ply {
namespace {

static_assert(std::endian::native == std::endian::little);

enum class ValueRole { Scalar, ListLength, ListItem };

/// Text keeps all of its digits, even where the header says float. Non-finite values and list items that exceed `type`
/// are returned, so that the caller can skip the vertex or face.
double parseNumber(std::string_view word, Type type, ValueRole role) {
    if (word.empty())
        throw Error("the line has too few values");
    const std::optional<double> number = parseReal(word);
    if (!number)
        throw Error("\"{}\" is not a number", word);
    const double value = *number;
    if ((role != ValueRole::ListLength && !std::isfinite(value)) ||
        (role == ValueRole::ListItem && value == std::trunc(value)))
        return value;
    return dispatchOnType(type, [&]<class T>(T) -> double {
        using Limits = std::numeric_limits<T>;
        if constexpr (Limits::is_integer)
            if (!(value >= Limits::min() && value <= Limits::max() && value == static_cast<T>(value)))
                throw Error("{} is not an integer from {} to {}", word, +Limits::min(), +Limits::max());
        return value;
    });
}

/// A list grows as its values arrive, so a false length takes no more memory than the file can fill.
template <class ReadValue>
void readRow(const Element& element, Row& row, const ReadValue& readValue) {
    for (size_t column = 0; const Property& property : element.properties) {
        if (property.lengthType) {
            const double length = readValue(*property.lengthType, ValueRole::ListLength);
            if (length < 0)
                throw Error("a list has the length {}", length);
            row.lists[column].clear();
            for (auto left = static_cast<size_t>(length); left > 0; --left)
                row.lists[column].push_back(readValue(property.type, ValueRole::ListItem));
        } else {
            row.scalars[column] = readValue(property.type, ValueRole::Scalar);
        }
        ++column;
    }
}

size_t computeMinRowBytes(const Element& element, Format format) {
    if (format == Format::Ascii)
        return 2 * element.properties.size(); // A digit and a blank each.
    size_t bytes = 0;
    for (const Property& property : element.properties)
        bytes += dispatchOnType(property.lengthType.value_or(property.type), [](auto zero) { return sizeof zero; });
    return bytes;
}

} // namespace

Reader::Reader(const std::filesystem::path& path) : fileBytes_(getReadableSize(path)) {
    if (!stream_.rdbuf()->open(path, std::ios::in | std::ios::binary))
        throw Error("cannot read: {}", std::generic_category().message(errno));
    header_ = readHeader(stream_);
    lineNumber_ = header_.lineCount;
    bodyBytes_ = stream_.eof() ? 0 : fileBytes_ - static_cast<size_t>(stream_.tellg());
}

void Reader::validateRowCounts() const {
    size_t room = bodyBytes_ + (header_.format == Format::Ascii ? 1 : 0); // The last line break is optional.
    for (const Element& element : header_.elements) {
        const size_t rowBytes = computeMinRowBytes(element, header_.format);
        if (rowBytes > 0 && element.count > room / rowBytes)
            throw Error("the file is cut short: it has no room for \"element {} {}\"", element.name, element.count);
        room -= element.count * rowBytes;
    }
}

void Reader::read(const Element& element, const std::function<void(const Row&)>& take) {
    while (&header_.elements.at(nextElement_++) != &element)
        readTable(header_.elements[nextElement_ - 1], [](const Row&) {});
    readTable(element, take);
}

void Reader::readTable(const Element& element, const std::function<void(const Row&)>& take) {
    constexpr size_t kRowsPerReport = 1U << 16U;
    const size_t columns = element.properties.size();
    Row row{.scalars = std::vector<double>(columns), .lists = std::vector<std::vector<double>>(columns)};
    for (size_t i = 0; columns > 0 && i < element.count; ++i) {
        if (progress_ && i % kRowsPerReport == 0 && stream_.good())
            progress_->report(static_cast<double>(stream_.tellg()) / static_cast<double>(fileBytes_));
        try {
            if (header_.format == Format::Ascii)
                readTextRow(element, row);
            else
                readRow(element, row, [this](Type type, ValueRole) { return readBinary(type); });
            row.index = i;
            take(row);
        } catch (const Error& error) {
            const std::string line = header_.format == Format::Ascii ? fmt::format("line {}, ", lineNumber_) : "";
            throw Error("{}{} {}: {}", line, element.name, i, error.what());
        }
    }
}

void Reader::readTextRow(const Element& element, Row& row) {
    std::string_view line;
    do {
        ++lineNumber_;
        if (unread_.empty()) {
            if (!std::getline(stream_, buffer_))
                throw Error("the file is cut short");
            unread_ = buffer_;
        }
        line = trimBlanks(takeLine(unread_));
    } while (line.empty());
    readRow(element, row, [&](Type type, ValueRole role) { return parseNumber(takeWord(line), type, role); });
    if (!line.empty())
        throw Error("the line has more values than the header declares");
}

inline double Reader::readBinary(Type type) {
    return dispatchOnType(type, [this]<class T>(T) -> double {
        if (unread_.size() < sizeof(T))
            refill(sizeof(T));
        std::array<char, sizeof(T)> bytes{};
        std::memcpy(bytes.data(), unread_.data(), sizeof(T));
        unread_.remove_prefix(sizeof(T));
        if (header_.format == Format::BigEndian)
            std::ranges::reverse(bytes);
        return std::bit_cast<T>(bytes);
    });
}

void Reader::refill(size_t neededBytes) {
    constexpr std::streamsize kBlockBytes = 1 << 16;
    const size_t kept = unread_.size();
    buffer_.erase(0, buffer_.size() - kept);
    buffer_.resize(kept + kBlockBytes);
    buffer_.resize(kept + stream_.read(&buffer_[kept], kBlockBytes).gcount());
    unread_ = buffer_;
    if (unread_.size() < neededBytes)
        throw Error("the file is cut short");
}

} // namespace myriad::ply
