#pragma once

#include <myriad/core/image.h>
#include <myriad/scene/scene_directory.h>

#include <filesystem>
#include <tuple>

namespace myriad::obj {

/// How to make one of the scene's images. MTL keeps apart some channels that glTF packs together.
struct ImageRecipe {
    enum class Kind { Plain, Bump, ColorAndOpacity, RoughnessAndMetallic };

    Kind kind = Kind::Plain;
    std::filesystem::path first; ///< Of a pair, either can be empty, and is then white.
    std::filesystem::path second;

    /// Both throw Error.
    uvec2 measure(const SceneDirectory& directory) const;
    ByteImage make(const SceneDirectory& directory) const;

    bool operator<(const ImageRecipe& other) const {
        return std::tie(kind, first, second) < std::tie(other.kind, other.first, other.second);
    }
};

} // namespace myriad::obj
