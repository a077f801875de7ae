#pragma once

#include <myriad/scene/defect_log.h>
#include <myriad/scene/scene_directory.h>

#include <tiny_obj_loader.h>

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <string_view>

namespace myriad::obj {

/// Stands in a material for `Pr` and `Pm` where its library does not give them.
inline constexpr float kUnspecified = -1;

struct MaterialSource {
    tinyobj::material_t values;
    std::filesystem::path directory; ///< That of its MTL file, to which the names of its images are relative.
};

/// The materials of all the MTL files that a model names.
class Library {
public:
    explicit Library(const SceneDirectory& directory) : directory_(directory) {}

    /// `names` is one name with spaces in it, or several names. Reads all that it can, then throws the first Error.
    void read(std::string_view names);

    std::map<std::string, MaterialSource> materials; ///< Of two with one name, the first.
    DefectLog defects;

private:
    void readOne(const std::filesystem::path& path);

    const SceneDirectory& directory_;
    std::set<std::filesystem::path> files_;
};

} // namespace myriad::obj
