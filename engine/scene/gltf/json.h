#pragma once

#include <nlohmann/json.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace myriad::gltf {

using Json = nlohmann::json;

/// Parses glTF's JSON into a form that tinygltf reads safely and in full. Throws Error for a file that needs what is
/// not supported, and Json::exception.
Json parseJson(std::string_view text, std::vector<std::string>& warnings);

/// Removes an array from an object and returns it. One that is absent is empty.
Json takeArray(Json& object, const char* key);

} // namespace myriad::gltf
