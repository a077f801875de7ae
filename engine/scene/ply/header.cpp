#include <myriad/scene/ply/header.h>

#include <myriad/core/error.h>
#include <myriad/scene/limits.h>
#include <myriad/scene/text.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>
#include <system_error>

namespace myriad::ply {
namespace {

Format parseFormat(std::string_view word) {
    if (word == "ascii")
        return Format::Ascii;
    if (word == "binary_little_endian")
        return Format::LittleEndian;
    if (word == "binary_big_endian")
        return Format::BigEndian;
    throw Error("\"{}\" is not a PLY format", word);
}

std::optional<Type> findType(std::string_view word) {
    constexpr std::array kNames{"char", "uchar", "short", "ushort", "int", "uint", "float", "double"};
    constexpr std::array kAliases{"int8", "uint8", "int16", "uint16", "int32", "uint32", "float32", "float64"};
    for (size_t i = 0; i < kNames.size(); ++i)
        if (word == kNames[i] || word == kAliases[i])
            return static_cast<Type>(i);
    return std::nullopt;
}

Type parseType(std::string_view word) {
    if (const std::optional<Type> type = findType(word))
        return *type;
    throw Error("\"{}\" is not a PLY type", word);
}

Element parseElement(std::string_view words) {
    Element element{.name = std::string(takeWord(words))};
    const std::string_view count = takeWord(words);
    const auto [end, error] = std::from_chars(count.begin(), count.end(), element.count);
    if (error != std::errc() || end != count.end())
        throw Error("\"{}\" is not a count", count);
    return element;
}

Property parseProperty(std::string_view words) {
    Property property;
    std::string_view type = takeWord(words);
    if (type == "list") {
        property.lengthType = parseType(takeWord(words));
        if (!isInteger(*property.lengthType))
            throw Error("a list's length must be an integer");
        type = takeWord(words);
    }
    property.type = parseType(type);
    property.name = takeWord(words);
    return property;
}

/// Skipping a misspelled declaration would shift every later value, so such a line is an error. `arguments` follow the
/// unknown keyword.
bool resemblesProperty(std::string_view arguments) {
    std::string_view word = takeWord(arguments);
    if (word == "list")
        word = takeWord(arguments);
    return findType(word).has_value();
}

bool resemblesElement(std::string_view arguments) {
    const std::string_view name = takeWord(arguments);
    return (name == "vertex" || name == "face" || name == "tristrips") && parseReal(trimBlanks(arguments));
}

void parseComment(std::string_view words, Header& header) {
    if (equalsIgnoringCase(takeWord(words), "TextureFile")) {
        requireAtMost(kMaxMaterials, header.textureFiles.size() + 1, "textures");
        header.textureFiles.emplace_back(trimBlanks(words));
    }
}

/// Replaces NUL padding and no-break spaces, which would otherwise become part of a keyword or a property name.
std::string normalizeBlanks(std::string line) {
    constexpr std::string_view kNoBreakSpace = "\xC2\xA0";
    std::ranges::replace(line, '\0', ' ');
    for (size_t offset = line.find(kNoBreakSpace); offset != std::string::npos;
         offset = line.find(kNoBreakSpace, offset))
        line.replace(offset, kNoBreakSpace.size(), kNoBreakSpace.size(), ' ');
    return line;
}

/// Returns whether the header continues.
bool parseLine(std::string_view line, Header& header, std::optional<Format>& format) {
    const std::string_view keyword = takeWord(line);
    const auto isKeyword = [&](std::string_view expected) { return equalsIgnoringCase(keyword, expected); };
    if (isKeyword("format")) {
        format = parseFormat(takeWord(line));
    } else if (isKeyword("element")) {
        header.elements.push_back(parseElement(line));
    } else if (isKeyword("property")) {
        if (header.elements.empty())
            throw Error("a property comes before any element");
        header.elements.back().properties.push_back(parseProperty(line));
    } else if (isKeyword("comment")) {
        parseComment(line, header);
    } else if (!keyword.empty() && !isKeyword("obj_info") && !isKeyword("end_header")) {
        if (resemblesProperty(line) || resemblesElement(line))
            throw Error("\"{}\" is not a PLY keyword", keyword);
        header.defects.add("line {}: \"{}\" is not a PLY keyword, so the line is skipped", header.lineCount, keyword);
    }
    return !isKeyword("end_header");
}

/// Reads the "ply" line and returns the header's line terminator: CR, or LF for both LF and CRLF. Binary data can
/// start with either byte, so the terminator of the header's last line must be known in advance.
char readMagicLine(std::istream& stream) {
    std::array<char, 64> buffer{}; // Another kind of file can be large and have no line break.
    std::string_view text(buffer.data(), stream.read(buffer.data(), buffer.size()).gcount());
    if (text.empty())
        throw Error("not a PLY file: it is empty");
    rejectWideEncoding(text);
    if (text.starts_with(kByteOrderMark))
        text.remove_prefix(kByteOrderMark.size());
    std::string_view line = text.substr(0, text.find('\n'));
    if (!equalsIgnoringCase(takeWord(line), "ply"))
        throw Error("not a PLY file: its first line is not \"ply\"");
    const size_t firstCr = line.find('\r');
    const char terminator =
        firstCr != std::string_view::npos && !trimBlanks(line.substr(firstCr)).empty() ? '\r' : '\n';
    stream.clear();
    stream.seekg(0).ignore(std::numeric_limits<std::streamsize>::max(), terminator);
    return terminator;
}

std::optional<size_t> findColumn(const Element& element, std::string_view name, bool isList) {
    for (size_t i = 0; i < element.properties.size(); ++i)
        if (element.properties[i].name == name && element.properties[i].lengthType.has_value() == isList)
            return i;
    return std::nullopt;
}

} // namespace

std::optional<size_t> Element::findScalar(std::string_view property) const {
    return findColumn(*this, property, false);
}

std::optional<size_t> Element::findList(std::string_view property) const {
    return findColumn(*this, property, true);
}

const Element& Header::vertices() const {
    const auto match = std::ranges::find(elements, "vertex", &Element::name);
    if (match == elements.end())
        throw Error("the header has no vertex element");
    return *match;
}

Header readHeader(std::istream& stream) {
    const char terminator = readMagicLine(stream);
    Header header{.lineCount = 1};
    std::optional<Format> format;
    std::string line;
    try {
        do {
            ++header.lineCount;
            if (!std::getline(stream, line, terminator))
                throw Error("the file ends before end_header");
        } while (parseLine(normalizeBlanks(line), header, format));
    } catch (const Error& error) {
        throw Error("line {}: {}", header.lineCount, error.what());
    }
    if (!format)
        throw Error("the header has no format");
    header.format = *format;
    return header;
}

} // namespace myriad::ply
