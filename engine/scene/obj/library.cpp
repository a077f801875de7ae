#include <myriad/scene/obj/library.h>

#include <myriad/core/file.h>
#include <myriad/scene/file_lookup.h>
#include <myriad/scene/limits.h>
#include <myriad/scene/obj/statements.h>
#include <myriad/scene/text.h>

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <exception>
#include <optional>
#include <span>
#include <sstream>
#include <vector>

namespace myriad::obj {
namespace {

constexpr std::array<std::string_view, 4> kColorKeywords{"Kd", "Ks", "Ke", "Tf"};
constexpr std::array<std::string_view, 7> kScalarKeywords{"d", "Tr", "Ns", "Ni", "Pr", "Pm", "illum"};
constexpr std::array<std::string_view, 10> kNameKeywords{"newmtl", "map_Kd", "map_Ks", "map_Ke",   "map_d",
                                                         "map_Pr", "map_Pm", "norm",   "map_Bump", "bump"};

/// Returns the entry of `keywords` that equals the keyword of `statement` in any letter case.
std::optional<std::string_view> matchKeyword(const Statement& statement, std::span<const std::string_view> keywords) {
    for (const std::string_view keyword : keywords)
        if (equalsIgnoringCase(keyword, statement.keyword))
            return keyword;
    return std::nullopt;
}

bool hasNonAsciiByte(std::string_view word) {
    return std::ranges::any_of(word, [](unsigned char byte) { return byte > 127; });
}

/// Parses the first `count` words of `words`. The result is empty unless all are finite numbers.
std::vector<double> parseFiniteNumbers(std::string_view words, size_t count) {
    std::vector<double> numbers;
    while (numbers.size() < count) {
        const std::optional<double> number = parseReal(takeWord(words));
        if (!number || !std::isfinite(static_cast<float>(*number)))
            return {};
        numbers.push_back(*number);
    }
    return numbers;
}

/// Returns a color or scalar statement in the form that tinyobjloader parses correctly, or "" to skip it.
std::string rewriteNumbers(const Statement& statement, std::string_view keyword, bool isColor, DefectLog& defects) {
    const size_t count = isColor && countWords(statement.values()) != 1 ? 3 : 1;
    std::vector<double> numbers = parseFiniteNumbers(statement.values(), count);
    if (numbers.empty()) {
        defects.add("line {}: \"{}\" is not a valid value for {}, so the statement is skipped", statement.lineNumber,
                    statement.rest, keyword);
        return "";
    }
    // Scanners write "Tr 1" for opaque. Read literally, it would make the material invisible.
    if (keyword == "Tr" && numbers[0] >= 1)
        return "";
    numbers.resize(isColor ? 3 : 1, double{numbers[0]});
    return fmt::format("{} {}\n", keyword, fmt::join(numbers, " "));
}

/// tinyobjloader reads absent and malformed values as 0, and keywords in one letter case only. The result has explicit
/// defaults for each material, validated numbers, and only the statements that Myriad uses. Its materials
/// are named by their index in `names`, since some versions of tinyobjloader cut a name at '#'.
std::string rewriteLibrary(std::string_view text, size_t materialCount, std::vector<std::string>& names,
                           DefectLog& defects) {
    std::string rewritten;
    forEachStatement(text, [&](const Statement& statement) {
        if (const auto color = matchKeyword(statement, kColorKeywords)) {
            rewritten += rewriteNumbers(statement, *color, true, defects);
        } else if (const auto scalar = matchKeyword(statement, kScalarKeywords)) {
            rewritten += rewriteNumbers(statement, *scalar, false, defects);
        } else if (const auto keyword = matchKeyword(statement, kNameKeywords)) {
            if (keyword == "newmtl") {
                requireAtMost(kMaxMaterials, ++materialCount, "materials");
                rewritten += fmt::format("newmtl {0}\nKd 1 1 1\nillum 2\nPr {1}\nPm {1}\n", names.size(), kUnspecified);
                names.emplace_back(statement.rest);
            } else {
                rewritten += fmt::format("{} {}\n", *keyword, statement.rest);
            }
        } else if (statement.keyword == "Kt") { // A synonym of Tf.
            rewritten += rewriteNumbers(statement, "Tf", true, defects);
        } else if (hasNonAsciiByte(statement.keyword)) {
            defects.add("line {}: the keyword \"{}\" has non-ASCII characters, so the statement is skipped",
                        statement.lineNumber, statement.keyword);
        }
    });
    return rewritten;
}

} // namespace

void Library::read(std::string_view names) {
    const auto find = [&](std::string_view name) { return findFile(directory_, directory_.path(), std::string(name)); };
    if (const std::filesystem::path whole = find(names); directory_.isAllowed(whole))
        return readOne(whole);
    std::exception_ptr firstError;
    while (!names.empty()) {
        try {
            readOne(find(takeWord(names)));
        } catch (const Error&) {
            firstError = firstError ? firstError : std::current_exception();
        }
    }
    if (firstError)
        std::rethrow_exception(firstError);
}

void Library::readOne(const std::filesystem::path& path) {
    const std::filesystem::path real = directory_.resolveAllowed(path);
    if (!files_.insert(real).second)
        return;
    DefectLog fileDefects;
    std::vector<std::string> names;
    std::istringstream text(rewriteLibrary(readFile(real), materials.size(), names, fileDefects));
    defects.merge(fileDefects, path.filename().string() + ", ");
    std::map<std::string, int> indices;
    std::vector<tinyobj::material_t> parsed;
    tinyobj::LoadMtl(&indices, &parsed, &text, nullptr, nullptr);
    for (tinyobj::material_t& material : parsed) {
        if (!material.name.empty()) // A file without newmtl gives one unnamed material.
            material.name = names.at(std::stoul(material.name));
        materials.emplace(material.name, MaterialSource{material, path.parent_path()});
    }
}

} // namespace myriad::obj
