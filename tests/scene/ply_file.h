#pragma once

#include <string>
#include <string_view>

namespace myriad::test {

/// Returns one "property TYPE NAME" line for each of the space-separated `names`.
std::string declareProperties(std::string_view type, std::string_view names);

/// Returns the declaration of a vertex element with `x y z`.
std::string declareVertices(size_t count);

/// Returns the declaration of a face element with `vertex_indices`.
std::string declareFaces(size_t count);

std::string buildPly(std::string_view declarations, std::string_view body, std::string_view format = "ascii");

} // namespace myriad::test
