// A face can precede the vertices and the material that it refers to. The first pass therefore reads vertices and
// materials, and the second validates each primitive while its line number is known.
#include <myriad/scene/obj/source.h>

#include <myriad/core/file.h>

#include <set>

namespace myriad::obj {

Source::Source(const std::filesystem::path& path, const SceneDirectory& directory, StagedProgress& progress) {
    const std::string text = readFile(path);
    DefectLog defects;
    VertexParser vertexParser(defects);
    Library library(directory);
    std::set<std::string> materialNames;
    std::set<std::string> libraryNames;
    std::vector<std::string> materialWarnings;
    forEachStatement(text, [&](const Statement& statement) {
        vertexParser.parseStatement(statement);
        if (statement.keyword == "usemtl")
            materialNames.emplace(statement.rest);
        try {
            if (statement.keyword == "mtllib" && libraryNames.emplace(statement.rest).second)
                library.read(statement.rest);
        } catch (const Error& error) {
            materialWarnings.push_back(
                fmt::format("the materials of {} are left out: {}", statement.rest, error.what()));
        }
    });
    vertexData = vertexParser.takeVertexData();

    MaterialIndices materialIndices;
    for (const std::string& name : materialNames) {
        if (const auto entry = library.materials.find(name); entry != library.materials.end()) {
            materialIndices[name] = static_cast<uint32_t>(materials.size());
            materials.push_back(entry->second);
        } else if (!library.materials.empty()) {
            materialWarnings.push_back(fmt::format("the material \"{}\" is in no library", name));
        }
    }
    progress.report(0.5);

    batches = parseBatches(text, vertexData, materialIndices, defects, warnings);
    defects.appendWarnings(warnings);
    library.defects.appendWarnings(warnings);
    warnings.insert(warnings.end(), materialWarnings.begin(), materialWarnings.end());
}

} // namespace myriad::obj
