#pragma once

#include <nlohmann/json.hpp>

#include <filesystem>

namespace myriad::app {

using Json = nlohmann::ordered_json;

std::string toText(const Json& json);

/// The output file for a command's statistics. An empty path disables it.
class JsonFile {
public:
    /// Throws Error if `path` is not writable, so that a long command fails early.
    explicit JsonFile(std::filesystem::path path);

    void write(const Json& json) const;

private:
    std::filesystem::path path_;
};

} // namespace myriad::app
